import type { Command } from 'commander';
import { examples, wholeNumber } from './arguments.ts';

interface McpFlags {
  allowHost?: string[];
  allowPrivate?: boolean;
  maxTokens?: number;
}

export function addMcpCommand(program: Command): void {
  program
    .command('mcp')
    .summary('serve the corpora to a coding agent')
    .description('Runs an MCP server on standard input and output, with tools to crawl, search and read documentation.')
    .argument(
      '[dir...]',
      'the folders that the agent may read corpora from and crawl into (default: the working directory)',
    )
    .option(
      '--allow-host <host[:port]>',
      'let the agent reach this host although its address is not public; repeatable',
      (host: string, earlier: string[] = []) => [...earlier, host],
    )
    .option('--allow-private', 'let the agent reach every loopback, private and link-local address')
    .option(
      '--max-tokens <count>',
      'the size of one reply (default: 8000, and 2500 for Codex and VS Code)',
      wholeNumber,
    )
    .addHelpText('after', examples('offprint mcp', 'offprint mcp docs/vendor --allow-host localhost:3000'))
    .action(async (dirs: string[], { allowHost: allowHosts, ...flags }: McpFlags) =>
      (await import('../mcp/stdio.ts')).serveOnStdio({ dirs, allowHosts, ...flags }),
    );
}
