import { expect, test } from 'vitest';
import { offprint } from '../../support/command.js';

test('the help of every command has an example of it', async () => {
  const { stdout } = await offprint(['--help']);
  const names = [...stdout.matchAll(/^ {2}(\w+) \[options\]/gm)].map(([, name]) => name);
  expect(names).toContain('doctor');
  for (const name of names) {
    const example = name === 'crawl' ? 'https:' : name;
    expect((await offprint([name, '--help'])).stdout).toContain(`Examples:\n  offprint ${example}`);
  }
});

test('a misspelt command is named, with the commands that there are', async () => {
  const { status, stderr } = await offprint(['serach', 'kiln']);
  expect(status).toBe(2);
  expect(stderr).toMatch(/"serach" is neither .* nor a command.* search,/);
});
