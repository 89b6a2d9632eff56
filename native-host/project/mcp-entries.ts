import fs from 'node:fs';
import { join } from 'node:path';
import { applyEdits, modify, parse, type ParseError } from 'jsonc-parser';
import { StorageError } from '../../src/engine/base/errors.ts';
import { realPathOf } from '../bridge/repository.ts';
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
const AS_TOML = '[mcp_servers.offprint]\ncommand = "offprint"\nargs = ["mcp"]\n';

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
  if (!key) return text + (text && eol.repeat(text.endsWith('\n') ? 1 : 2)) + AS_TOML.replaceAll('\n', eol);
  const [, mark, json] = /^(\ufeff?)([^]*)/.exec(text)!;
  const errors: ParseError[] = [];
  parse(json!, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (errors.length) throw new StorageError('damaged', `${file} is not valid JSON, so it was left as it is.`);
  const indent = /^[ \t]+/m.exec(json!)?.[0] ?? '  ';
  const formattingOptions = { eol, insertSpaces: indent[0] === ' ', tabSize: indent.length };
  return mark + applyEdits(json!, modify(json!, [key, 'offprint'], server, { formattingOptions })) + (json ? '' : eol);
}

/** The entry for each client that the project uses. With `adds`, it is written where it is missing. */
export function mcpEntries(root: string, adds: boolean): McpEntry[] {
  return CLIENTS.filter(({ signs }) => signs.some((sign) => fs.existsSync(join(root, sign)))).map((known) => {
    const { client, file, key, server } = known;
    const offer = { client, file, entry: key ? JSON.stringify({ [key]: { offprint: server } }) : AS_TOML.trim() };
    const text = readIfThere(join(root, file))?.toString() ?? '';
    const isPresent = key
      ? parse(text.replace(/^\ufeff/, ''))?.[key]?.offprint
      : /^\s*\[mcp_servers\."?offprint\b/m.test(text);
    if (isPresent || !adds) return { ...offer, status: isPresent ? 'present' : 'offered' };
    rewrite(fileOfProject(root, realPathOf(join(root, file))), withEntry(text, known));
    return { ...offer, status: 'added' };
  });
}
