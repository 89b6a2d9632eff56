// secretlint's rules are called without its engine, which keeps a record of every file that it has ever checked.
import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import type { SecretLintRuleContext, SecretLintSourceCode } from '@secretlint/types';
import type { ConvertedPage } from '../model/converted-page.ts';

/** The lines that hold what looks like a live credential, and whose it seems to be. Never the credential itself. */
export async function findSecrets(markdown: string): Promise<NonNullable<ConvertedPage['secrets']>> {
  // The backslashes that keep Markdown's signs as text would hide a token from its pattern.
  const content = markdown.replace(/\\(?=[_*~[\]<>&$])/g, '');
  const found = new Map<number, string>();
  // Only a filter heeds comments in the text, and a page must not be able to switch the search off.
  for (const { meta, create } of rules.filter((rule) => rule.meta.type === 'scanner')) {
    const context = {
      createTranslator: () => () => undefined,
      report: ({ range }: { range: number[] }) =>
        found.set(content.slice(0, range[0]).split('\n').length, meta.id.replace(/.*-rule-/, '')),
    };
    await create(context as unknown as SecretLintRuleContext, {}).file?.({
      content,
      ext: '.md',
    } as SecretLintSourceCode);
  }
  return [...found].map(([line, rule]) => ({ line, rule })).sort((a, b) => a.line - b.line);
}
