// Claude Code and Gemini CLI read files of their own in place of AGENTS.md, so those have to import it.
import fs from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { parse } from 'jsonc-parser';
import * as z from 'zod';
import { realPathOf } from '../bridge/repository.ts';
import { readIfThere } from '../folder/disk.ts';
import { AGENTS } from './agents-file.ts';
import { fileOfProject, textAround, writeBlock } from './marked-file.ts';

export const CLAUDE = 'CLAUDE.md';
export const GEMINI = 'GEMINI.md';

const fileNames = z
  .union([z.string().transform((name) => [name]), z.array(z.string())])
  .optional()
  .catch(undefined);
const geminiSchema = z
  .object({ context: z.object({ fileName: fileNames }).optional().catch(undefined), contextFileName: fileNames })
  .catch({});

/** Returns the file, if it changed. `prefix` stands before the imported path. */
function importInto(root: string, name: string, prefix = ''): string[] {
  const path = fileOfProject(root, join(root, name));
  // It may be a link to AGENTS.md, or import it already.
  if (path === fs.realpathSync(join(root, AGENTS)) || /(^|\s)@(\.\.?\/)?AGENTS\.md\b/.test(textAround(path) ?? ''))
    return [];
  const way = relative(dirname(join(root, name)), join(root, AGENTS)).replaceAll('\\', '/');
  return writeBlock(path, [`@${prefix}${way}`]) ? [name] : [];
}

export function importIntoClaude(root: string): string[] {
  const name = [CLAUDE, `.claude/${CLAUDE}`].find((one) => fs.existsSync(join(root, one)));
  return importInto(root, name ?? CLAUDE);
}

/** Its settings may name other files than GEMINI.md. Call after `importIntoClaude`, since CLAUDE.md may be one of them. */
export function importIntoGemini(root: string): string[] {
  const text = readIfThere(join(root, '.gemini/settings.json'))?.toString() ?? '';
  const { context, contextFileName } = geminiSchema.parse(parse(text.replace(/^\ufeff/, '')));
  const names = (context?.fileName ?? contextFileName ?? []).filter((name) => /^\w[\w.-]*\.md$/i.test(name));
  const name = names.find((one) => fs.existsSync(join(root, one))) ?? names[0] ?? GEMINI;
  const isClaudes = realPathOf(join(root, name)) === realPathOf(join(root, CLAUDE));
  return names.includes(AGENTS) || isClaudes ? [] : importInto(root, name, './');
}
