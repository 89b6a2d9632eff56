import { dirname } from 'node:path';
import { messageOf, OffprintError, UsageError } from '../../src/engine/base/errors.ts';
import { LIMITS } from '../../src/engine/base/limits.ts';
import type { Resource } from '../../src/engine/model/converted-page.ts';
import { readFile, readStream } from '../local/read-file.ts';
import { isWrittenAsUrl, pathOf } from '../local/written-path.ts';
import { type HtmlOptions, markdownOf, readContent, readUrl, type UrlOptions } from '../operations/page.ts';
import { forStdout, say } from './output/terminal.ts';

/** The library's options, and the flags that have other names there. */
export interface PageFlags extends HtmlOptions, UrlOptions {
  links: boolean;
  header?: Record<string, string>;
  verbose?: boolean;
}

async function readInput(path: string): Promise<Resource> {
  try {
    return await (path === '-' ? readStream(process.stdin, '', LIMITS.pageBytes) : readFile(path));
  } catch (error) {
    if (error instanceof OffprintError) throw error;
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT')
      throw new UsageError(`${path} is neither a file nor a URL. A URL starts with https:// or http://.`);
    throw new OffprintError(
      'unreadable',
      `${path} cannot be read: ${code === 'EISDIR' ? 'it is a folder' : messageOf(error)}`,
    );
  }
}

export async function printPage(input: string, { links, header, verbose, ...flags }: PageFlags): Promise<void> {
  const onWarning = (warning: string) => say(`offprint: warning: ${warning}`, 'yellow');
  const options = { ...flags, includeLinks: links, headers: header, trace: verbose, onWarning };
  const isUrl = isWrittenAsUrl(input);
  if (!isUrl && flags.render) throw new UsageError('--render needs a URL, not a file');
  if (!isUrl && flags.browser) throw new UsageError('--browser needs a URL, not a file');
  const [path, folder] = isUrl || input === '-' ? [input] : [pathOf(input), dirname(pathOf(input))];
  const result = isUrl ? await readUrl(input, options) : await readContent(await readInput(path), options, folder);
  if (verbose) {
    say(`offprint: strategy: ${result.loader === 'render' ? 'render:' : ''}${result.page.strategy}`);
    for (const { what, why } of result.page.removals) say(`offprint: removed ${what}: ${why}`);
  }
  process.stdout.write(forStdout(markdownOf(result, options)));
}
