// Office files and notebooks within a crawl.
import { expect, test } from 'vitest';
import { compoundFile, SAMPLES } from '../../support/office.js';
import { doc, text } from '../../support/site.js';
import { ORIGIN, simulate } from '../support/simulation.js';

const NAMES = Object.keys(SAMPLES);
const routesAs = (type) => Object.fromEntries(NAMES.map((name) => [`/docs/${name}`, text(SAMPLES[name][0], type)]));
const ROUTES = routesAs('application/octet-stream');

test.each(NAMES)('%s as the start is the whole corpus', async (name) => {
  const { run, pages } = simulate({ '/docs/': doc('Home'), ...ROUTES }, `/docs/${name}`);
  expect((await run()).notices).toEqual([]);
  expect(pages()).toEqual({ [`${name}.md`]: expect.stringContaining(SAMPLES[name][1]) });
});

test('linked Office files are counted, and taken when asked for', async () => {
  const { run, paths, reasons } = simulate({
    '/docs/': doc('Home', { links: [...NAMES, 'old.doc'] }),
    '/docs/old.doc': text(compoundFile('WordDocument'), 'application/msword'),
    ...ROUTES,
  });
  expect((await run()).notices).toContainEqual(expect.stringMatching(/^Left out 2 linked Word documents.*--pdfs/));
  expect(paths()).toEqual(['heat.ipynb.md', 'index.md']);

  await run({ pdfs: true });
  expect(paths()).toEqual([...NAMES, 'index'].map((name) => `${name}.md`).sort());
  expect(reasons()).toEqual({ '/docs/old.doc': 'unconvertible' });
});

test('those in a list of URLs are converted', async () => {
  const { run, pages } = simulate(ROUTES);
  await run({ source: { type: 'url-list', urls: NAMES.map((name) => `${ORIGIN}/docs/${name}`) } });
  for (const [, ending] of Object.values(SAMPLES))
    expect(Object.values(pages())).toContainEqual(expect.stringContaining(ending));
});
