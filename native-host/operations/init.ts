import { repositoryOf } from '../bridge/repository.ts';
import { CorpusCatalog } from '../corpora/catalog.ts';
import { diskError } from '../folder/disk.ts';
import { AGENTS, writeAgentsBlock } from '../project/agents-file.ts';
import { importIntoClaude, importIntoGemini } from '../project/imports.ts';
import { type McpEntry, mcpEntries } from '../project/mcp-entries.ts';
import { keepToolsAway, type ToolResult } from '../project/tools/keep-away.ts';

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
  /** The formatters and linters whose settings changed, or have to be changed by hand. */
  tools: ToolResult[];
  mcp: McpEntry[];
}

/** Tells a project's agents of its corpora, in a marked block of AGENTS.md, and keeps its other tools out of them. */
export async function init({ dir, mcp = false }: InitOptions = {}): Promise<InitResult> {
  const catalog = new CorpusCatalog([dir ?? repositoryOf(process.cwd()) ?? '.']);
  const root = catalog.roots[0]!;
  try {
    const written = [...(writeAgentsBlock(root) ? [AGENTS] : []), ...importIntoClaude(root), ...importIntoGemini(root)];
    return { root, written, corpora: catalog.corpora().length, tools: keepToolsAway(root), mcp: mcpEntries(root, mcp) };
  } catch (error) {
    throw diskError(error, root);
  }
}
