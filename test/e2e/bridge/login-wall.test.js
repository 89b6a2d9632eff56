import { execFileSync } from 'node:child_process';
import { expect, onTestFinished, test } from 'vitest';
import { answer, bridgeSuite, connectedChromium } from '../../support/connected-browser.js';
import { chapters } from '../../support/manual-site.js';
import { connectMcp } from '../../support/mcp-client.js';
import { privateSite } from '../../support/private-site.js';

const { scratch, browser } = bridgeSuite(connectedChromium);

test("a login wall leads an agent's crawl to the approval page, and its pages stay out of git", async () => {
  const site = await privateSite(chapters(2));
  await site.signIn(browser);
  execFileSync('git', ['init', '--quiet'], { cwd: scratch.project });
  const [args, env] = [['--allow-host', new URL(site.url).host], { OFFPRINT_CONFIG_DIR: scratch.config }];
  const agent = await connectMcp({ cwd: scratch.project, args, env });
  onTestFinished(agent.close);

  const input = { url: site.url, output: 'manual', wait_seconds: 0.5 };
  await expect
    .poll(async () => (await agent.call('crawl_docs', input)).text, { timeout: 100_000 })
    .toMatch(/^Running: Waiting for the user to approve/);
  await answer(browser, 'Share');
  expect((await agent.finish('crawl_docs', input)).text).toMatch(/^Done: 3 pages.*out of git/);
  const committable = execFileSync('git', ['ls-files', '-o', '--exclude-standard'], { cwd: scratch.project });
  expect(committable.toString()).not.toContain('.md');
});
