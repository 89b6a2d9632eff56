import fs from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { repositoryOf } from '../bridge/repository.ts';
import { CorpusCatalog } from '../corpora/catalog.ts';
import { diskError } from '../folder/disk.ts';
import { AGENTS, writeAgentsBlock } from '../project/agents-file.ts';
import { fileOfProject, textAround, writeBlock } from '../project/marked-file.ts';
import { type McpEntry, mcpEntries } from '../project/mcp-entries.ts';

export interface InitOptions {
  /** The project's folder. The default is the top of the repository, or else the working directory. */
  dir?: string;
  /** Writes the MCP entries, which are otherwise only offered. */
  mcp?: boolean;
}

export interface InitResult {
  root: string;
  /** The instruction files that changed, relative to `root`. */
  written: string[];
  corpora: number;
  mcp: McpEntry[];
}

/** Claude Code reads CLAUDE.md in place of AGENTS.md, so that file has to import it. Returns the file, if it changed. */
function importIntoClaude(root: string): string[] {
  const name = ['CLAUDE.md', '.claude/CLAUDE.md'].find((one) => fs.existsSync(join(root, one))) ?? 'CLAUDE.md';
  const path = fileOfProject(root, join(root, name));
  // It may be a link to AGENTS.md, or import it already.
  if (path === fs.realpathSync(join(root, AGENTS)) || /(^|\s)@(\.\.?\/)?AGENTS\.md\b/.test(textAround(path) ?? ''))
    return [];
  return writeBlock(path, [`@${relative(dirname(join(root, name)), join(root, AGENTS)).replaceAll('\\', '/')}`])
    ? [name]
    : [];
}

/** Tells a project's agents of its corpora, in a marked block of AGENTS.md. */
export async function init({ dir, mcp = false }: InitOptions = {}): Promise<InitResult> {
  const catalog = new CorpusCatalog([dir ?? repositoryOf(process.cwd()) ?? '.']);
  const root = catalog.roots[0]!;
  try {
    const written = [...(writeAgentsBlock(root) ? [AGENTS] : []), ...importIntoClaude(root)];
    return { root, written, corpora: catalog.corpora().length, mcp: mcpEntries(root, mcp) };
  } catch (error) {
    throw diskError(error, root);
  }
}
