import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { describe, expect, onTestFinished, test } from 'vitest';
import { offprint } from '../../support/command.js';
import { CLI, projectFolder } from '../../support/mcp-client.js';
import { doc, serveSite } from '../../support/site.js';
import { storeCorpus } from '../../support/stored-corpus.js';

const LONG_PAGE = `# Fares\n\n${'A "ferry" leaves at noon.\n'.repeat(2000)}`;

describe.each([
  ['2026-07-28', { mode: { pin: '2026-07-28' } }],
  ['2025-11-25', { mode: 'legacy' }],
])('in the revision %s', (revision, versionNegotiation) => {
  async function connect(name, args = []) {
    const cwd = projectFolder();
    storeCorpus(join(cwd, 'manual'), { 'fares.md': LONG_PAGE });
    const client = new Client({ name, version: '1' }, { versionNegotiation });
    const env = { OFFPRINT_CONFIG_DIR: join(cwd, '.offprint-config') };
    await client.connect(
      new StdioClientTransport({ command: process.execPath, args: [CLI, 'mcp', ...args], cwd, env }),
    );
    onTestFinished(() => client.close());
    const call = async (name, input, options) =>
      (await client.callTool({ name, arguments: input }, options)).content[0].text;
    return { client, call };
  }

  test('a client gets the instructions and the tools, and a crawl with its progress', async () => {
    const site = await serveSite({ '/docs/': doc('Kilns') });
    const { client, call } = await connect('test', ['--allow-host', `127.0.0.1:${site.port}`]);
    expect(client.getNegotiatedProtocolVersion()).toBe(revision);
    expect(client.getInstructions()).toContain('search_docs');
    expect((await client.listTools()).tools).toHaveLength(6);
    const progress = [];
    const crawl = { url: `${site.origin}/docs/`, output: 'kilns' };
    await call('crawl_docs', crawl, { onprogress: (step) => progress.push(step) });
    expect(progress).not.toEqual([]);
    expect(await call('read_doc', { path: 'kilns/index.md' })).toContain('# Kilns');
  });

  test.each([
    ['codex-mcp-client', [], 5000, 10_000],
    ['Visual Studio Code - Insiders', [], 5000, 8192],
    ['claude-code', [], 20_000, 28_000],
    ['codex-mcp-client', ['--max-tokens', '8000'], 20_000, 28_000],
  ])('%s with %j gets replies of %i to %i bytes, as JSON', async (name, args, least, most) => {
    const { call } = await connect(name, args);
    const bytes = Buffer.byteLength(JSON.stringify(await call('read_doc', { path: 'manual/fares.md' })));
    expect(bytes).toSatisfy((size) => size > least && size <= most);
  });

  test('a site that cannot be reached brings up the variables that clients withhold', async () => {
    const site = await serveSite({ '*': (request) => request.socket.destroy() });
    const { call } = await connect('test', ['--allow-host', `127.0.0.1:${site.port}`]);
    expect(await call('url_to_markdown', { url: site.origin })).toMatch(/HTTPS_PROXY or NODE_EXTRA_CA_CERTS/);
  });
});

test.each([[['--max-tokens', '0']], [['--allow-host', 'a/b']], [['no-such-folder']]])(
  '%j stops the start, before any client speaks',
  async (args) => expect((await offprint(['mcp', ...args], { cwd: projectFolder() })).status).toBe(2),
);
