// What the crawl does for any format or source type.
import { expect, onTestFinished, test } from 'vitest';
import { toText } from '../../../src/engine/base/bytes.ts';
import { htmlFormat } from '../../../src/engine/formats/html.ts';
import { FORMATS } from '../../../src/engine/formats/index.ts';
import { verbatimPage } from '../../../src/engine/formats/verbatim.ts';
import { SOURCE_NAMES, sourceAt, sourceTypeNamed } from '../../../src/engine/sources/index.ts';
import { parseSettings } from '../../../src/engine/sources/settings.ts';
import { doc, reply, tagged } from '../../support/site.js';
import { simulate } from '../support/simulation.js';

const TYPE = 'application/epub+zip';

/** Each line of the file is a chapter. */
const book = {
  name: 'book',
  revision: 1,
  binary: { type: TYPE, ending: '.epub', maxBytes: 100 },
  accepts: ({ contentType }) => contentType === TYPE,
  label: 'book',
  hasSignature: () => false,
  convert: fromBook,
};

async function fromBook({ bytes }) {
  const names = toText(bytes).split('\n');
  const contents = names.map((name) => `- [${name}](#/${name})\n`).join('');
  return {
    ...verbatimPage('Book', `# Book\n\n${contents}`),
    parts: names.map((name) => ({ ...verbatimPage(name, `# ${name}\n`), name })),
  };
}

const bookOf = (chapters) => (request, response) =>
  reply(chapters.join('\n'), request.headers['if-none-match'] === chapters.join() ? 304 : 200, {
    'content-type': TYPE,
    etag: chapters.join(),
  })(request, response);

test('a binary format that gives several pages is followed, stored, confirmed, kept and removed as one', async () => {
  FORMATS.unshift(book);
  onTestFinished(() => FORMATS.shift());
  const { run, site, paths, pages, reasons } = simulate({
    '/docs/': doc('Home', { links: ['kiln.epub'] }),
    '/docs/kiln.epub': bookOf(['wedge', 'fire']),
  });
  const inOrder = ['index.md', 'kiln.epub.md', 'kiln.epub/wedge.md', 'kiln.epub/fire.md'];
  expect((await run()).pages.map((page) => page.outputPath)).toEqual(inOrder);
  expect(pages()['kiln.epub.md']).toContain('[fire](kiln.epub/fire.md)');

  expect((await run()).changes.unchanged).toHaveLength(4);
  expect(site.asked(/epub/).map(({ status }) => status)).toEqual([200, 304]);

  site.routes['/docs/kiln.epub'] = bookOf(['x'.repeat(101)]);
  expect((await run()).changes.removed).toEqual([]);
  expect(reasons()).toEqual({ '/docs/kiln.epub': 'too-large' });

  site.routes['/docs/kiln.epub'] = bookOf(['wedge']);
  await run();
  expect(paths()).toEqual(inOrder.slice(0, 3));
});

test("a format's new revision reaches the pages that answer 304, and only that format's", async () => {
  const notes = (request, response) =>
    reply('# Notes', request.headers['if-none-match'] ? 304 : 200, { 'content-type': 'text/markdown', etag: '"n"' })(
      request,
      response,
    );
  const { run, site } = simulate({
    '/docs/': tagged(doc('Home', { links: ['notes.md'] }), '"1"'),
    '/docs/notes.md': notes,
  });
  await run();
  site.requests.length = 0;
  await run();
  htmlFormat.revision++;
  onTestFinished(() => htmlFormat.revision--);
  await run();
  expect(site.asked(/^\/docs\/$/).map(({ status }) => status)).toEqual([304, 200]);
  expect(site.asked(/notes/).map(({ status }) => status)).toEqual([304, 304]);
});

test.each(SOURCE_NAMES.filter((type) => sourceTypeNamed(type).form))(
  'the source type %s takes the example that its form shows',
  (type) => {
    const { placeholder } = sourceTypeNamed(type).form;
    expect(parseSettings({ source: sourceAt(placeholder, { type }) }).source.type).toBe(type);
  },
);

test.each([
  ['https://a.test/docs/llms.txt', undefined, 'llms-txt'],
  ['https://a.test/docs/llms.txt', 'https://a.test/docs/', 'web'],
  ['https://github.com/o/r', undefined, 'github-tree'],
  ['https://github.com/o/r/tree/main/docs', undefined, 'github-tree'],
  ['https://github.com/o/r/issues', undefined, 'web'],
  ['https://a.test/o/r', undefined, 'web'],
])('%s with the limit %s is recognised as %s', (url, limit, type) => expect(sourceAt(url, { limit }).type).toBe(type));
