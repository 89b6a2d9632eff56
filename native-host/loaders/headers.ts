import { validateHeaderName, validateHeaderValue } from 'node:http';
import { UsageError } from '../../src/engine/base/errors.ts';
import { asListed, type Source } from '../../src/engine/sources/source.ts';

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

/** The source's token from the environment, unless the user's own headers authorise the requests. */
export function environmentToken(source: Source, headers: Record<string, string>): string | undefined {
  const { token } = asListed(source);
  const secret = (token && !headers['authorization'] && process.env[token.variable]?.trim()) || undefined;
  // A request's own error for a bad header value would quote it.
  checkedHeaders({ authorization: secret ?? '' });
  return secret;
}
