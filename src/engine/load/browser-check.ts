import type { Loaded } from './loader.ts';

/** Whether Cloudflare, Vercel or AWS says that the reply tests for a browser. Its status may pose as a limit or an outage. */
export const isBrowserCheck = ({ headers }: Loaded): boolean =>
  headers['cf-mitigated'] === 'challenge' ||
  headers['x-vercel-mitigated'] === 'challenge' ||
  !!headers['x-amzn-waf-action'];
