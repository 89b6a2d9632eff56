// secretlint's rules are called without its engine, which keeps a record of every file that it has ever checked.
import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import type { SecretLintRuleContext, SecretLintSourceCode } from '@secretlint/types';
import { looksRandom } from '../base/looks-random.ts';
import { withoutEscapes } from '../markdown/scan/plain-text.ts';

/** A rule may report a whole address, an assignment or a block, of which only a part is secret. */
function secretParts(reported: string): string[] {
  const password = /:\/\/[^\s:@/]*(:[^\s@]+@)/.exec(reported)?.[1];
  if (password) return [password];
  if (reported.includes('-----'))
    return reported.split(/-----[A-Z ]+-----|\s|\\n/).filter((line) => /[\w+/]{4}/.test(line));
  const words = reported.split(/[\s"'`]|[:=](?![=/]|$)/).filter((word) => looksRandom(word));
  return words.length ? words : [reported.trim()];
}

/** What secretlint takes for live credentials. */
export async function findCredentials(markdown: string): Promise<string[]> {
  const content = withoutEscapes(markdown);
  const found: string[] = [];
  // Only a filter heeds comments in the text, and a page must not be able to switch the search off.
  for (const { create } of rules.filter((rule) => rule.meta.type === 'scanner')) {
    const context = {
      createTranslator: () => () => undefined,
      report: ({ range }: { range: number[] }) => found.push(...secretParts(content.slice(range[0], range[1]))),
    };
    await create(context as unknown as SecretLintRuleContext, {}).file?.({
      content,
      ext: '.md',
    } as SecretLintSourceCode);
  }
  return found;
}
