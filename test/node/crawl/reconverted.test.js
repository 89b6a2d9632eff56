import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { jsonIn, offprint } from '../../support/command.js';
import { mirror } from '../../support/mirror.js';
import { doc } from '../../support/site.js';

const sha256 = (text) => createHash('sha256').update(text).digest('hex');

/** Makes the folder a fresh clone of a corpus in which an older converter wrote `a.md`. */
function asOlderWrote(m, text, listed) {
  const manifest = m.manifest();
  const page = manifest.pages.find(({ outputPath }) => outputPath === 'a.md');
  Object.assign(page, listed, { fileSha256: sha256(text) });
  fs.writeFileSync(join(m.output, 'a.md'), text);
  fs.writeFileSync(join(m.output, '_manifest.json'), JSON.stringify(manifest));
  fs.rmSync(join(m.output, '.offprint'), { recursive: true });
}

/** The older converter had lost a strike. */
async function olderCorpus() {
  const m = await mirror({
    '/docs/': doc('Home', { links: ['a', 'b'] }),
    '/docs/a': doc('a', { body: '<p>Fire to cone <s>5</s> 6.</p>' }),
    '/docs/b': doc('b'),
  });
  await m.run();
  const older = m.pages()['a.md'].replace('~~5~~', '5');
  asOlderWrote(m, older, { contentSha256: sha256(`older ${older}`) });
  return m;
}

test('--check does not call a reconverted page drift, though it does a changed one', async () => {
  const m = await olderCorpus();
  expect((await offprint(['update', m.output, '--check'])).status).toBe(0);
  m.site.routes['/docs/a'] = doc('a', { body: '<p>Fire to cone <s>6</s> 7.</p>' });
  expect((await offprint(['update', m.output, '--check'])).status).toBe(3);
});

test("the summary, _changes.json and the diff list a reconverted page apart from the site's changes", async () => {
  const m = await olderCorpus();
  m.site.routes['/docs/b'] = doc('b again');
  expect((await offprint(['update', m.output])).stderr).toContain('1 changed, 0 removed, 1 reconverted');
  expect(jsonIn(m.output, '_changes.json')).toMatchObject({
    changed: [`${m.site.origin}/docs/b`],
    reconverted: [`${m.site.origin}/docs/a`],
    counts: { changed: 1, reconverted: 1, unchanged: 1 },
  });
  expect((await offprint(['diff', m.output])).stdout).toMatch(/reconverted a\.md[^]*\+Fire to cone ~~5~~ 6\./);
});

test('a page that only gains anchors is reconverted, once', async () => {
  const m = await mirror({
    '/docs/': doc('Home', { links: ['a#soak'] }),
    '/docs/a': doc('a', { body: '<p id="soak">Hold the heat.</p>' }),
  });
  await m.run();
  asOlderWrote(m, m.pages()['a.md'].replace('<a id="soak"></a>', ''), { anchored: undefined });
  expect((await m.run()).changes.reconverted.map(m.short)).toEqual(['/docs/a']);
  expect((await offprint(['diff', m.output])).stdout).toContain('+<a id="soak"></a>Hold the heat.');
  fs.rmSync(join(m.output, '.offprint'), { recursive: true });
  expect((await m.run()).changes.reconverted).toBeUndefined();
});

test('a page that other settings write differently has changed', async () => {
  const m = await olderCorpus();
  await m.run();
  const { changes } = await m.run({ includeLinks: false });
  expect([changes.changed.map(m.short), changes.reconverted]).toEqual([['/docs/'], undefined]);
});
