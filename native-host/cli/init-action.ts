import { count } from '../../src/engine/base/plural.ts';
import { init } from '../operations/init.ts';
import { toolNotice } from '../project/tools/keep-away.ts';
import { printJson, say } from './output/terminal.ts';

export async function initAction(
  dir: string | undefined,
  { mcp, json }: { mcp?: boolean; json?: boolean },
): Promise<void> {
  const result = await init({ dir, mcp });
  if (json) return printJson(result);
  const { root, written, corpora } = result;
  const state = written.length
    ? `Wrote ${new Intl.ListFormat('en-GB').format(written)} in ${root}`
    : `AGENTS.md in ${root} is up to date`;
  say(`${state}: agents are told of ${count(corpora, 'manual')}.`, 'green');
  for (const tool of result.tools) say(toolNotice(tool), tool.advice ? 'yellow' : 'green');
  for (const { client, file, entry, status } of result.mcp) {
    if (status === 'added') say(`Added the MCP server to ${file}, for ${client}.`, 'green');
    if (status !== 'offered') continue;
    say(`For ${client}, ${file} can have:`);
    for (const line of entry.split('\n')) say(`  ${line}`);
  }
  if (result.mcp.some(({ status }) => status === 'offered')) say('offprint init --mcp adds that for you.');
}
