import fs from 'node:fs';
import { join } from 'node:path';
import { applyEdits, modify, parse, type ParseError } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import * as z from 'zod';
import { StorageError } from '../../src/engine/base/errors.ts';
import { tryOr } from '../../src/engine/base/try-or.ts';
import { readIfThere } from '../folder/disk.ts';
import { fileOfProject, rewrite } from './marked-file.ts';

const HERE = { command: 'offprint', args: ['mcp'] };
const WORKSPACE = { command: 'offprint', args: ['mcp', '${workspaceFolder}'] };

/** `signs` show that a project uses the client. One without a `key` keeps its settings as TOML. */
const CLIENTS = [
  { client: 'Claude Code', signs: ['.claude', '.mcp.json'], file: '.mcp.json', key: 'mcpServers', server: HERE },
  { client: 'Cursor', signs: ['.cursor'], file: '.cursor/mcp.json', key: 'mcpServers', server: WORKSPACE },
  {
    client: 'VS Code',
    signs: ['.vscode'],
    file: '.vscode/mcp.json',
    key: 'servers',
    server: { type: 'stdio', ...WORKSPACE },
  },
  { client: 'Gemini CLI', signs: ['.gemini'], file: '.gemini/settings.json', key: 'mcpServers', server: HERE },
  { client: 'Codex', signs: ['.codex'], file: '.codex/config.toml' },
];
/** Codex keeps its environment from a server, but for the variables that the entry names. */
const PASSED_ON = ['HTTP_PROXY', 'HTTPS_PROXY', 'ALL_PROXY', 'NO_PROXY']
  .flatMap((name) => [name, name.toLowerCase()])
  .concat('NODE_EXTRA_CA_CERTS', 'CHROMIUM');
const AS_TOML = `[mcp_servers.offprint]\ncommand = "offprint"\nargs = ["mcp"]\nenv_vars = ${JSON.stringify(PASSED_ON)}\n`;

export interface McpEntry {
  client: string;
  /** Relative to the project. */
  file: string;
  /** What that file needs. */
  entry: string;
  status: 'present' | 'offered' | 'added';
}

/** The text with the entry, and with its comments and other entries as they were. */
function withEntry(text: string, { file, key, server }: (typeof CLIENTS)[number]): string {
  const eol = text.includes('\r\n') ? '\r\n' : '\n';
  const [, mark = '', settings = ''] = /^(\xef\xbb\xbf|)([^]*)/.exec(text)!;
  const leftAlone = (why: string) => new StorageError('damaged', `${file} ${why}, so it was left as it is.`);
  if (!key) {
    const added = settings + (settings && eol.repeat(text.endsWith('\n') ? 1 : 2)) + AS_TOML.replaceAll('\n', eol);
    if (!tryOr(() => parseToml(added), undefined)) throw leftAlone('would not be valid TOML with one more table');
    return mark + added;
  }
  const errors: ParseError[] = [];
  const value: unknown = parse(settings, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (errors.length) throw leftAlone('is not valid JSON');
  if (
    !z
      .object({ [key]: z.object({}).optional() })
      .optional()
      .safeParse(value).success
  )
    throw leftAlone(`must be an object, and "${key}" in it too`);
  const indent = /^[ \t]+/m.exec(settings)?.[0] ?? '  ';
  const formattingOptions = { eol, insertSpaces: indent[0] === ' ', tabSize: indent.length };
  return (
    mark +
    applyEdits(settings, modify(settings, [key, 'offprint'], server, { formattingOptions })) +
    (settings ? '' : eol)
  );
}

/** The entry for each client that the project uses. With `adds`, it is written where it is missing. */
export function mcpEntries(root: string, adds: boolean): McpEntry[] {
  return CLIENTS.filter(({ signs }) => signs.some((sign) => fs.existsSync(join(root, sign)))).map((known) => {
    const { client, file, key, server } = known;
    const offer = { client, file, entry: key ? JSON.stringify({ [key]: { offprint: server } }) : AS_TOML.trim() };
    // As Latin-1, any bytes turn back into the same bytes.
    const text = readIfThere(join(root, file))?.toString('latin1') ?? '';
    const isPresent = key
      ? parse(text.replace(/^\xef\xbb\xbf/, ''))?.[key]?.offprint
      : /^\s*\[mcp_servers\."?offprint\b/m.test(text);
    if (isPresent || !adds) return { ...offer, status: isPresent ? 'present' : 'offered' };
    rewrite(fileOfProject(root, join(root, file)), Buffer.from(withEntry(text, known), 'latin1'));
    return { ...offer, status: 'added' };
  });
}
