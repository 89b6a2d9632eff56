import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { pageFrontmatter } from '../../../src/engine/corpus/files/frontmatter.ts';
import { indexFile, isIndexFile } from '../../../src/engine/corpus/files/index-file.ts';
import { linkLocaliser } from '../../../src/engine/corpus/files/local-links.ts';
import { singlePageFile } from '../../../src/engine/corpus/files/single-page.ts';

const holds = (...args) => fc.assert(fc.property(...args), { seed: 11, numRuns: 300 });
const markdown = new MarkdownIt({ html: true });
const hostile = fc.string({
  unit: fc.oneof(
    fc.constantFrom(...'"\'\\:#-[]<>&*_`!|\n\u0085\u2028\x1b ', '---', '&amp;'),
    fc.string({ unit: 'binary', minLength: 1, maxLength: 1 }),
  ),
});

const page = (name, rest) => ({
  ...{
    key: `site.test/${name}`,
    sourceUrl: `https://site.test/${name}`,
    canonicalUrl: `https://site.test/${name}`,
    outputPath: `${name}.md`,
  },
  ...{
    aliases: [],
    anchors: { 'sec-1': 'firing' },
    fetchedAt: '2026-01-02T03:04:05.000Z',
    contentType: 'text/html',
    status: 200,
    sha256: '1'.repeat(64),
    tokens: 1,
  },
  ...rest,
});
const corpusOf = (pages) => ({
  name: 'true',
  scope: 'https://site.test/',
  complete: true,
  pages,
  settings: { frontmatter: 'full', source: { type: 'web' } },
});
const yamlOf = (file) => parse(/^---\n([^]*?\n)---\n/.exec(file)[1]);

test('promise 7: any title and address come back from the frontmatter as the same text', () => {
  holds(hostile, fc.webUrl({ withQueryParameters: true }), (title, sourceUrl) => {
    const record = page('a', { title, sourceUrl, etag: title });
    expect(yamlOf(pageFrontmatter(record, corpusOf([record])))).toMatchObject({
      title,
      source: sourceUrl,
      etag: title,
      sourceName: 'true',
      sha256: record.sha256,
    });
    expect(yamlOf(singlePageFile({ title, markdown: '' }, { fetchedAt: record.fetchedAt })).title ?? '').toBe(title);
  });
});

test('promise 7: any title is the plain text of one link in llms.txt', () => {
  holds(hostile, (raw) => {
    const title = `a ${raw.replace(/[\s\0]+/g, ' ').trim()} z`.replace(/ +/g, ' ');
    const index = indexFile(corpusOf([page('a', { title })]));
    const line = markdown.parse(index, {}).findLast((token) => token.type === 'inline');
    expect(line.children.map((token) => [token.type, token.content])).toEqual([
      ['link_open', ''],
      ['text', title],
      ['link_close', ''],
      ['text', ': 1 tokens'],
    ]);
    expect(isIndexFile(index)).toBe(true);
  });
});

test('making links local changes every link and no code', () => {
  const link = '[go](https://site.test/guide/b#sec-1)';
  const block = fc.constantFrom(
    `Text ${link}.`,
    `\`${link}\` and ${link}`,
    `\`\` \` ${link} \`\``,
    `\`\`\`md\n${link}\n\`\`\``,
    `\`\`\`\`\n\`\`\`\n${link}\n\`\`\`\``,
    `- ${link}\n\n  ~~~\n  ${link}\n  ~~~`,
    `> \`\`\`\n> ${link}\n> \`\`\`\n> ${link}`,
    `Indented:\n\n    ${link}`,
    `| a | b |\n| - | - |\n| \`${link}\` | ${link} |`,
  );
  const from = page('api/a');
  const localise = linkLocaliser({ ...corpusOf([from, page('guide/b')]), problems: [] });
  holds(fc.array(block, { minLength: 1 }), (blocks) => {
    const source = `${blocks.join('\n\n')}\n`;
    const expected = markdown
      .render(source)
      .replaceAll('href="https://site.test/guide/b#sec-1"', 'href="../guide/b.md#firing"');
    expect(markdown.render(localise(source, from))).toBe(expected);
  });
});
