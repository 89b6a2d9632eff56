import { validateHeaderName, validateHeaderValue } from 'node:http';
import { UsageError } from '../../src/engine/base/errors.ts';

/** Lower-cases the names. An error never repeats a value, which may be a secret. */
export function checkedHeaders(headers: Record<string, string> = {}, userAgent?: string): Record<string, string> {
  const entries = Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value] as const);
  for (const [name, value] of [...entries, ['user-agent', userAgent ?? ''] as const]) {
    try {
      validateHeaderName(name);
      validateHeaderValue(name, value);
    } catch {
      throw new UsageError(
        `The header ${JSON.stringify(name)} has a character that HTTP does not allow in its name or value.`,
      );
    }
  }
  return Object.fromEntries(entries);
}
