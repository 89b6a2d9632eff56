import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { scanPage } from '../../../src/engine/search/entries.ts';
import { matchingParts } from '../../../src/engine/search/highlight.ts';
import { declaredNames } from '../../../src/engine/search/names.ts';
import { passagesOf } from '../../../src/engine/search/passages.ts';
import { findSection } from '../../../src/engine/search/section.ts';
import { searchable } from '../../support/search-index.js';

const PAGES = {
  'codec.md': `---\ntitle: "Codec"\n---\n\n# Codec\n\n## Functions\n\n\`codec.dump(value, file)\`\n\nWrites a value.\n\n\`codec.dumps(value)\`\n\n\`codec.dumps(value, indent)\`\n\nGives a string.\n\n## Classes\n\n\`class codec.Reader(file)\`\n\nReads values.\n\n\`close()\`\n\nStops reading.\n\n\`class codec.Writer(file)\`\n\nWrites values.\n\n\`close()\`\n\nStops writing.\n\n### Limits\n\nNone.\n\n\`\`\`sh\n# not a heading\n\`\`\`\n`,
  'tour.md': `# Tour\n\n${'Call `codec.dumps`, `std::vector`, `readFileSync` or `--dry-run` on a Writer and close it. '.repeat(5)}\n\nSee [the site](https://example.com/zebra).\n`,
  'cpp.md': '# std::vector<T>\n\nA growing array.\n\n## std::vector<T>::push_back\n\nAppends.\n',
  'files.md':
    '# Files\n\n## `fs.readFileSync(path[, options])`\n\nBlocks.\n\n## Size\n\nThe setting max\\_open\\_handles caps it.\n',
  'cli.md':
    '# Options\n\n| Flag | Meaning |\n| --- | --- |\n| `-n`, `--dry-run` | Changes nothing. |\n\n- `--force`: overwrites.\n',
  'signals.md': `# Signals\n\n${Array.from({ length: 500 }, (_, n) => `\`signal_${n}(pid)\`\n\n`).join('')}`,
  'index.md':
    '# Contents\n\n- [Retrying dropped connections](retry.md)\n- [Connections that drop](retry.md)\n- [`--force`](cli.md)\n',
  'retry.md': '# Failures\n\nA dropped connection is retried in the café.\n',
  'ja.md': '# 設定\n\n接続が切れたときは、自動的にretryHandlerが再試行します。\n',
  'zh.md': '# 缓存\n\n数据库连接池的大小可以配置。\n',
  'ko.md': '# 설치\n\n데이터베이스를 먼저 준비합니다.\n',
};

const { hits } = await searchable(PAGES);

describe('the first hit', () => {
  test.each([
    ['codec.dumps', 'Codec > Functions > codec.dumps', 'Gives a string'],
    ['codec.dump', 'Codec > Functions > codec.dump', 'Writes a value'],
    ['`dumps(value)`', 'Codec > Functions > codec.dumps', 'Gives a string'],
    ['what does codec.dumps return', 'Codec > Functions > codec.dumps', 'Gives a string'],
    ['Writer.close', 'Codec > Classes > close', 'Stops writing'],
    ['codec.Reader.close', 'Codec > Classes > close', 'Stops reading'],
    ['signal_321', 'Signals > signal_321', 'signal_321(pid)'],
    ['std::vector', 'std::vector', 'growing'],
    ['vector::push_back', 'std::vector > std::vector::push_back', 'Appends'],
    ['readfilesync', 'Files > fs.readFileSync(path[, options])', 'Blocks'],
    ['--dry-run', 'Options > --dry-run', 'Changes nothing'],
    ['-n', 'Options > -n', 'Changes nothing'],
    ['--force', 'Options > --force', 'overwrites'],
    ['open handles', 'Files > Size', 'max_open_handles'],
    ['push back', 'std::vector > std::vector::push_back', 'Appends'],
    ['retrying connections that drop', 'Failures', 'retried'],
    ['CAFE', 'Failures', 'café'],
    ['overwr', 'Options', 'overwrites'],
    ['再試行', '設定', '再試行'],
    ['retryHandler', '設定', 'retryHandler'],
    ['连接池', '缓存', '连接池'],
    ['池', '缓存', '连接池'],
    ['데이터베이스', '설치', '데이터베이스를'],
  ])('for %s', (query, heading, words) => {
    expect(hits(query)[0]).toMatchObject({ heading, excerpt: expect.stringContaining(words) });
  });
});

test("a link's target, the frontmatter and punctuation match nothing", () => {
  for (const query of ['zebra', 'title', '???', 'constructor', '__proto__']) expect(hits(query), query).toEqual([]);
});

test.each([
  ['classmethod Path.cwd()', 'Path.cwd'],
  ['exception ferry.Timeout', 'ferry.Timeout'],
  ['func (r *Reader) Read(p []byte) (n int)', 'Read'],
  ['pub fn with_capacity<T>(n: usize) -> Vec<T>', 'with_capacity'],
  ['static const char *ferry_name(void)', 'ferry_name'],
  ['template<class T> class vector', 'vector'],
  ['timeout: Duration = seconds(3)', 'timeout'],
  ['class type(object)', 'type'],
  ['-o, --output <file>', '-o --output'],
])('%s declares %s', (signature, names) => {
  expect(declaredNames(signature).join(' ')).toBe(names);
});

test('a section is found by slug, heading or name, with what is under it', () => {
  const section = (wanted) => findSection(PAGES['codec.md'], wanted)?.text;
  for (const wanted of ['classes', '## Classes', 'Codec > Classes'])
    expect(section(wanted)).toMatch(/^## Classes[^]*### Limits[^]*```\n$/);
  expect(section('Functions')).toMatch(/Gives a string\.\n\n$/);
  expect(section('Writer.close')).toBe('`close()`\n\nStops writing.\n\n');
  expect(section('Codec > Functions > codec.dump')).toBe('`codec.dump(value, file)`\n\nWrites a value.\n\n');
  const [hit] = hits('Writer.close');
  expect(findSection(PAGES['codec.md'], hit.heading, hit.line).text).toContain('Stops writing');
  expect(findSection('## Use\n\nA\n\n## Use\n\nB\n', 'Use', 7)).toEqual({ line: 5, text: '## Use\n\nB\n' });
  expect(section('not a heading')).toBeUndefined();
});

describe('a hit far into a long section', () => {
  const code = `${'step()\n'.repeat(900)}kiln.__glaze__ = "<b>"\n`;
  const file = `# Kiln\n\n## Firing\n\n\`\`\`py\n${code}\`\`\`\n\n## Cooling\n`;
  const found = async () => (await searchable({ 'kiln.md': file })).hits('glaze')[0];

  test('is read from its own line to the end of the section', async () => {
    const { heading, line } = await found();
    expect(findSection(file, heading, line)).toEqual({
      line,
      text: expect.stringMatching(/^(step\(\)\n){0,430}kiln.__glaze__.*\n```\n\n$/),
    });
  });

  test('shows code as it is, although its fence opened earlier', async () => {
    expect((await found()).excerpt).toContain('kiln.__glaze__ = "<b>"');
  });
});

test('an index that followed changes reads only those, and ranks as a new one does', async () => {
  const { 'index.md': removed, ...rest } = PAGES;
  const later = { ...rest, 'retry.md': '# Failures\n\nA Writer [closes](codec.md).\n', 'new.md': '# Writer' };
  const followed = await searchable(PAGES);
  expect(await followed.follow(later)).toEqual(['retry.md', 'new.md']);
  const fresh = await searchable(later);
  const scores = (from, query) => from.ask(query).matches.map(({ page, score }) => [page.path, score]);
  for (const query of ['close writer', 'codec.dumps']) expect(scores(followed, query)).toEqual(scores(fresh, query));
  expect(followed.hits('connection')).toEqual([]);
});

test('passages are short, lose no text and know their line', () => {
  const piece = fc.constantFrom(
    '# A\n',
    '`f(x)`\n\n',
    '```\n',
    '\n',
    '\r\n',
    '- `a`: b\n',
    `- **--b**: ${'c '.repeat(120)}\n`,
    '  # B\n',
    'word '.repeat(400),
    '字'.repeat(4000),
    'text\n',
  );
  const property = fc.property(fc.array(piece, { maxLength: 12 }), (pieces) => {
    const file = pieces.join('');
    const passages = [...passagesOf(scanPage(file))].map(({ passage }) => passage);
    const solid = (text) => text.replace(/\s/g, '');
    expect(solid(passages.map(({ start, end }) => file.slice(start, end)).join(''))).toBe(solid(file));
    for (const { start, end, line } of passages) {
      expect(end - start).toBeLessThanOrEqual(3000);
      expect(line).toBe(file.slice(0, start).split('\n').length);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

test('the matching words of an excerpt are marked', () => {
  const parts = matchingParts('It retried the 连接池 twice.', 'retry 连接');
  expect(parts.map(({ text, matches }) => (matches ? `[${text}]` : text)).join('')).toBe(
    'It [retried] the [连接]池 twice.',
  );
});
