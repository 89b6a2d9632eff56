import fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import {
  ExtractionError,
  FetchError,
  htmlToMarkdown,
  OffprintError,
  toMarkdown,
  UnsupportedContentError,
} from '../../../dist/index.js';
import { offprint, scratchFolder } from '../../support/command.js';
import { doc, layout, moved, reply, serveSite, text } from '../../support/site.js';

const PAGE = doc('Glaze', { links: ['next'], menu: [['/menu', 'Site menu']] });

test('prints a page with frontmatter that names where it ended up', async () => {
  const site = await serveSite({ '/old': moved('/glaze'), '/glaze': PAGE });
  const { status, stdout, stderr } = await offprint(['page', `${site.origin}/old`, '-v']);
  expect(status).toBe(0);
  expect(stdout).toMatch(
    new RegExp(`^---\ntitle: "Glaze"\nsource: ${site.origin}/glaze\nfetched: [\\d-]{10}\n---\n# Glaze\n`),
  );
  expect(stderr).toMatch(/^offprint: strategy: landmarks/);
  expect((await offprint(['page', `${site.origin}/glaze`, '--no-links', '--no-frontmatter'])).stdout).toMatch(
    /^# Glaze\n[^]*Read on: this chapter\.\n$/,
  );
});

test('reads a file and standard input', async () => {
  const file = join(scratchFolder(), 'saved.html');
  fs.writeFileSync(file, PAGE);
  const fromFile = await offprint(['page', file, '--base-url', 'https://site.test/docs/']);
  expect(fromFile.stdout).toContain('(https://site.test/docs/next)');
  expect((await offprint(['page', '-'], { input: PAGE })).stdout).toMatch(/source: unknown\n[^]*\(next\)/);
  expect(await offprint(['page', `${file}.none`])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('neither a file nor a URL'),
  });
});

test('a failure is one line and exit status 1', async () => {
  const site = await serveSite({});
  expect(await offprint(['page', `${site.origin}/x`])).toEqual({
    status: 1,
    stdout: '',
    stderr: `offprint: error: HTTP 404 from ${site.origin}/x\n`,
  });
});

test.each([
  ['an HTTP error', reply(PAGE, 500), FetchError, 'http'],
  ['a hang', () => {}, FetchError, 'timeout'],
  ['a redirect to a sign-in', moved('/login'), FetchError, 'login'],
  ['a page past the size limit', reply('', 200, { 'content-length': 40 * 2 ** 20 }), FetchError, 'too-large'],
  ['an archive', text('PK\x03\x04', 'application/zip'), UnsupportedContentError, 'unsupported'],
  ['a damaged PDF', text('%PDF-1.7', 'application/pdf'), UnsupportedContentError, 'unsupported'],
  ['an empty page', layout(''), ExtractionError, 'empty'],
  ['a page past the nesting limit', layout('<div>'.repeat(5000)), ExtractionError, 'too-deep'],
])('toMarkdown throws a typed error for %s', async (_name, route, type, code) => {
  const site = await serveSite({
    '/page': route,
    '/login': layout('<h1>Sign in</h1><form><input type="password"></form>'),
  });
  const error = await toMarkdown(`${site.origin}/page`, { timeout: 2, render: 'never' }).catch((thrown) => thrown);
  expect([error.constructor, error instanceof OffprintError, error.code]).toEqual([type, true, code]);
});

test('Markdown passes through', async () => {
  const source = '# Notes\n\nKeep *this*,   as it\nis.\n';
  const site = await serveSite({ '/notes': text(source, 'text/markdown') });
  expect(await toMarkdown(`${site.origin}/notes`, { frontmatter: false })).toBe(source);
});

test('htmlToMarkdown takes text, or bytes in the charset that they declare', async () => {
  const html = '<meta charset="windows-1252"><h1>Café</h1><p>Größe</p>';
  const results = await Promise.all(
    [html, Buffer.from(html, 'latin1')].map((input) => htmlToMarkdown(input, { frontmatter: false })),
  );
  expect(results).toEqual(Array(2).fill('# Café\n\nGröße\n'));
});
