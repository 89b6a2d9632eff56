import * as z from 'zod';
import { messageOf } from '../base/errors.ts';
import { compilePattern } from '../url/patterns.ts';
import { parseWebUrl, webUrlError } from '../url/web-url.ts';

export const whole = z.int('expected a whole number').min(0, 'expected 0 or more');
export const positive = z.int('expected a whole number').min(1, 'expected 1 or more');

export const webUrl = z
  .string('expected a URL')
  .trim()
  .superRefine((text, context) => {
    const error = webUrlError(text);
    if (error) context.addIssue(error);
  });

const pattern = z.string('expected a regular expression as a string').superRefine((text, context) => {
  try {
    compilePattern(text);
  } catch (error) {
    context.addIssue(messageOf(error));
  }
});

export const patterns = z.array(pattern, 'expected a list of regular expressions').default([]);

export const webUrls = z.array(webUrl, 'expected a list of URLs');

export const kinds = z.record(
  z.string().min(1),
  z.enum(['take', 'drop'], 'expected "take" or "drop"'),
  'expected an object of kinds, each with "take" or "drop"',
);

export const flag = z.boolean('expected true or false');

const hostOf = (text: string) => parseWebUrl(/^https?:\/\//i.test(text) ? text : `https://${text}`)?.host;

/** Host names with their port, as a URL spells them. */
export const hosts = z.array(
  z
    .string('expected a host name')
    .trim()
    .refine((text) => hostOf(text) && !text.includes('*'), 'expected one exact host, such as docs.example.com')
    .overwrite((text) => hostOf(text) ?? text),
  'expected a list of host names',
);
