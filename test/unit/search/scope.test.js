import { expect, test } from 'vitest';
import { answerFrom } from '../../../src/engine/search/answer.ts';
import { manualNames } from '../../../src/engine/search/manual-names.ts';
import { searchable } from '../../support/search-index.js';

const page = (title, text) => `# ${title}\n\n${text}\n`;

async function manual(label, pages, more = {}) {
  const { index } = await searchable(pages);
  const { packageName, folder } = label;
  return {
    id: [packageName ?? folder, more.version].join(' ').trim(),
    index,
    names: manualNames(label),
    packageId: packageName,
    ...more,
  };
}

/** The manuals of the hits, each once. */
function sources(manuals, ...phrasings) {
  const { matches } = answerFrom(manuals, phrasings, 10);
  return [...new Set(matches.map((match) => manuals.find(({ index }) => index === match.index).id))];
}

const RETRY = {
  'retry.md': page('Retries', 'Retry requests that fail. Then load the next batch, also during installation.'),
};
const project = await Promise.all([
  manual({ packageName: 'kiln' }, { 'a.md': page('Guide', 'You may retry a firing. Requests wait.') }),
  manual({ packageName: 'kiln-dom' }, { 'a.md': page('Kiln DOM', '`createPortal(node)`\n\nFor Kiln.') }),
  manual({ packageName: '@acme/glaze-query' }, RETRY),
  manual({ packageName: 'wheel-orm' }, RETRY),
  manual({ packageName: 'next' }, RETRY),
  manual({ packageName: 'retry' }, { ...RETRY, 'b.md': page('API', '`addJitter(ms)`\n\nSpreads them.') }),
  manual({ folder: 'docs.clay.org_3_library', title: 'Installation' }, RETRY),
  manual({ folder: 'manual', title: 'Slip 4.2 documentation' }, RETRY),
]);

test.each([
  ['kiln retry requests', 'kiln'],
  ['how do I retry requests in Kiln?', 'kiln'],
  ["Kiln's requests", 'kiln'],
  ['@acme/glaze-query retry requests', '@acme/glaze-query'],
  ['glaze query retry requests', '@acme/glaze-query'],
  ['Acme Query requests', '@acme/glaze-query'],
  ['wheel retry requests', 'wheel-orm'],
  ['failed requests wheel', 'wheel-orm'],
  ['failed requests, Next.js', 'next'],
  ['nextjs requests', 'next'],
  ['clay requests', 'docs.clay.org_3_library'],
  ['slip requests', 'manual'],
])('"%s" is put to %s alone', (query, id) => expect(sources(project, query)).toEqual([id]));

test.each(['load the next batch', 'installation requests', 'manual requests', '"next batch"'])(
  '"%s" names no library',
  (query) => expect(sources(project, query).length).toBeGreaterThan(4),
);

test('the other phrasings keep to the library that the question names', () => {
  expect(sources(project, 'kiln try again', 'failed requests')).toEqual(['kiln']);
});

test('what a library lacks is taken only from pages that speak of it', () => {
  expect([sources(project, 'kiln createPortal'), sources(project, 'kiln addJitter')]).toEqual([['kiln-dom'], []]);
});

const release = (version, installed, label = { packageName: 'kiln' }) =>
  manual(
    label,
    {
      'a.md': page('Hooks', 'Hooks run in order.'),
      'b.md': page('API', `\`${version < '2' ? 'oldTimer' : 'stopwatch'}()\`\n\nTells it.`),
    },
    { version, installed },
  );

test('of two versions the newest is searched, and the other when it is named or alone has the answer', async () => {
  const both = await Promise.all([release('1.9.0', 'elsewhere'), release('2.0.0', 'elsewhere')]);
  expect(sources(both, 'hooks')).toEqual(['kiln 2.0.0']);
  for (const query of ['kiln 1 hooks', 'kiln v1.9 hooks', 'kiln@1.9.0 hooks', 'oldTimer'])
    expect(sources(both, query), query).toEqual(['kiln 1.9.0']);
});

test("the version of the user's own folder is the only one searched", async () => {
  const both = await Promise.all([release('1.9.0', 'here'), release('2.0.0', 'elsewhere')]);
  expect([sources(both, 'hooks'), sources(both, 'stopwatch')]).toEqual([['kiln 1.9.0'], []]);
});

test("a site's versions are told from its sections by their pages", async () => {
  const site = (version) => ({ folder: 'docs', title: `Kiln ${version} documentation` });
  const tutorial = manual(site('1.0'), { 'start.md': page('Start', 'Hooks come later.') }, { version: '1.0' });
  const all = await Promise.all([
    release('1.9', undefined, site('1.9')),
    release('1.10', undefined, site('1.10')),
    tutorial,
  ]);
  expect(sources(all, 'hooks')).toEqual(['docs 1.10', 'docs 1.0']);
});

test('a library and one word find the page of that title, or else the entry of that name', async () => {
  const pages = {
    'pot-shelf.md': page('pot-shelf', '`add`\n\nAdd a shelf.\n\n`level`\n\nEvens it.'),
    'pot-add.md': page('pot-add', 'Puts a pot in.'),
    'guide.md': page('Guide', 'Keep it level, quite level.'),
  };
  const manuals = [await manual({ folder: 'pot' }, pages), ...project];
  const first = (query) => answerFrom(manuals, [query], 1).matches[0].page.path;
  expect([first('pot add'), first('pot level')]).toEqual(['pot-add.md', 'pot-shelf.md']);
});
