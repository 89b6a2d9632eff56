import { messageOf } from '../../engine/base/errors.ts';
import { withoutSecrets } from '../../engine/url/secrets.ts';
import { changeRecord, type LogEntry } from './records.ts';

const KEPT_ENTRIES = 500;

/** Notes a request before it is carried out, so that nothing is read unlogged, and then how it ended. */
export async function logged<T>(
  { client, verb, url }: Pick<LogEntry, 'client' | 'verb' | 'url'>,
  work: () => Promise<T>,
  describe: (result: T) => string,
): Promise<T> {
  const id = crypto.randomUUID();
  const entry = { id, at: new Date().toISOString(), client, verb, url: withoutSecrets(url), outcome: 'Begun' };
  const end = (outcome: string) =>
    changeRecord('log', (log) => log.map((known) => (known.id === id ? { ...known, outcome } : known)));
  await changeRecord('log', (log) => [entry, ...log].slice(0, KEPT_ENTRIES));
  try {
    const result = await work();
    await end(describe(result));
    return result;
  } catch (error) {
    await end(messageOf(error));
    throw error;
  }
}

export const clearLog = (): Promise<void> => changeRecord('log', () => []);
