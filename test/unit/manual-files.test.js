import { expect, test } from 'vitest';
import { fewestPlaces, manualFiles } from '../../native-host/dependencies/manual-files.ts';
import { isDocument, manualsAmong } from '../../native-host/dependencies/repository-manual.ts';

const list = (text) => text.split(/\s+/).filter(Boolean);

test.each([
  [
    'licences and contributors',
    'README.md docs/a.md',
    'LICENSE.md LICENCE-MIT.md CONTRIBUTING.md AGENTS.md SECURITY.md docs/team.md .github/a.md',
  ],
  [
    'subjects with such names',
    'docs/agents.md docs/security.md docs/test/run.md docs/guide/i18n/a.md docs/api/team.md',
    'test/a.md',
  ],
  ['blogs and old releases', 'docs/a.md', 'docs/blog/a.md site/content/blog/b.md versioned_docs/v1/a.md'],
  ['languages beside English', 'docs/en/a.md docs/en/b.md', 'docs/de/a.md docs/ja/b.md docs/pt-br/c.md'],
  [
    'languages inside the original',
    'docs/a.md docs/os/cpu.md docs/ts/setup.md',
    'docs/fr/a.md docs/ko-KR/z.md docs/a.es.md Readme_zh-CN.md',
  ],
  ['a manual in one other language', 'docs/zh-CN/a.md', ''],
  [
    "Offprint's own output",
    'docs/a.md',
    'docs/react/_manifest.json docs/react/a.md docs/wiki/_source.json docs/wiki/b.md',
  ],
])('%s', (_name, kept, left) => expect(manualFiles(list(`${kept} ${left}`), isDocument)).toEqual(list(kept)));

test('a folder is named whole only where nothing in it is left out', () => {
  const kept = list('a.md docs/a.md docs/api/a.md docs/api/b.md');
  expect(fewestPlaces(kept, [...kept, 'docs/blog/a.md'])).toEqual(['a.md', 'docs/a.md', 'docs/api/']);
});

test("a repository's shared docs are without those of sibling packages", () => {
  const paths = list(`packages/hot-kiln/README.md packages/hot-kiln/package.json packages/cold-kiln-next/package.json
    packages/cold-kiln-next/docs/a.md packages/cold-kiln-next/docs/b.md packages/cold-kiln-next/docs/c.md packages/cold-kiln-next/docs/d.md
    examples/one/docs/a.md www/docs/hot/a.md www/docs/cold/a.md www/docs/shared/a.md`);
  expect(manualsAmong(paths, 'packages/hot-kiln/').map(({ files }) => files)).toEqual([
    ['packages/hot-kiln/README.md'],
    ['www/docs/hot/a.md', 'www/docs/shared/a.md'],
  ]);
});
