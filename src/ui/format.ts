import { count } from '../engine/base/plural.ts';
import { decodeLeniently } from '../engine/url/web-url.ts';

export { count };

const whole = new Intl.NumberFormat('en');
const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumFractionDigits: 1 });

export const number = (value: number): string => whole.format(value);

export const tokens = (value: number): string =>
  value < 10_000 ? count(value, 'token') : `${compact.format(value)} tokens`;

export function size(bytes: number): string {
  const [unit, scale] = bytes < 1e6 ? ['kB', 1e3] : bytes < 1e9 ? ['MB', 1e6] : ['GB', 1e9];
  return `${number(Math.round((10 * bytes) / scale) / 10)} ${unit}`;
}

export const moment = (time: string): string =>
  new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export const address = (url: string): string => decodeLeniently(url.replace(/^https?:\/\//, ''));
