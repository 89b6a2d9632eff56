import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { findHeadings } from '../../../src/engine/markdown/scan/headings.ts';
import { findLinks } from '../../../src/engine/markdown/scan/links.ts';
import { convert, escapeHtml, markdownOf, pageWith, runs, tokensOf } from './engine.js';

const PARTS = [
  ...'ab1 *_`~[]()<>&#!|\\$-+=.:"\'^é字😀'.match(/./gu),
  ...[
    ' ',
    ' ',
    '**',
    '__',
    '```',
    '~~~',
    '---',
    '1. ',
    '2) ',
    '# ',
    '> ',
    '&amp;',
    '&#35;',
    '<b>',
    '</b>',
    '<!--',
    '](',
    '[x]: y',
    '<a@b.c>',
    '<http://a>',
  ],
];
const text = fc.array(fc.constantFrom(...PARTS), { minLength: 1, maxLength: 8 }).map((parts) => parts.join(''));
const visibleText = text.filter((one) => one.trim());
const tidy = (one) => one.replace(/\s+/g, ' ').trim();

const shown = (markdown) =>
  tidy(
    tokensOf(markdown)
      .map(({ type, content, block }) =>
        /^(?:text|code_inline|text_special)$/.test(type)
          ? content
          : block || /break/.test(type) || content === '<br>'
            ? ' '
            : '',
      )
      .join(''),
  );

const { inline } = fc.letrec((tie) => ({
  inline: fc.array(tie('piece'), { minLength: 1, maxLength: 4 }).map((pieces) => ({
    html: pieces.map((piece) => piece.html).join(''),
    text: pieces.map((piece) => piece.text).join(''),
  })),
  piece: fc.oneof(
    { maxDepth: 3 },
    text.map((one) => ({ html: escapeHtml(one), text: one })),
    text.map((one) => ({ html: `<code>${escapeHtml(one)}</code>`, text: one })),
    fc.constant({ html: '<br>', text: ' ' }),
    text.map((one) => ({ html: `<a href="/other">${escapeHtml(one)}</a>`, text: one })),
    fc
      .tuple(fc.constantFrom('b', 'i', 's', 'sup'), tie('inline'))
      .map(([tag, inner]) => ({ html: `<${tag}>${inner.html}</${tag}>`, text: inner.text })),
  ),
}));

describe('what comes back when the Markdown is parsed', () => {
  it.each([
    ['a paragraph', (html) => `<p>${html}</p>`, ''],
    ['a heading', (html) => `<h2>${html}</h2><p>end</p>`, ' end'],
    ['a list item', (html) => `<ul><li>${html}</li></ul>`, ''],
    ['a quotation', (html) => `<blockquote>${html}</blockquote>`, ''],
    ['a cell', (html) => `<table><tr><td>${html}<td>x<tr><td>y<td>z</table>`, ' x y z'],
  ])('is the same text in %s, whatever its signs and marks', (_name, place, rest) => {
    fc.assert(
      fc.property(inline, ({ html, text: wanted }) => {
        expect(shown(markdownOf(place(`<u>${html}</u>`), { raw: true }))).toBe(tidy(wanted + rest));
      }),
      runs(400),
    );
  });

  it('is the same code, also inside a list inside a quotation', () => {
    const line = fc
      .tuple(fc.constantFrom('', '  ', '\t', '    '), fc.oneof(visibleText, fc.constant('')))
      .map(([indent, rest]) => rest && indent + rest);
    const code = fc
      .tuple(visibleText, fc.array(line, { maxLength: 5 }), visibleText)
      .map(([first, middle, last]) => [first, ...middle, last].join('\n'));
    fc.assert(
      fc.property(code, fc.boolean(), (source, nested) => {
        const pre = `<pre>${escapeHtml(source)}</pre>`;
        const markdown = markdownOf(nested ? `<blockquote><ol start="9"><li>a<li>b${pre}</ol></blockquote>` : pre);
        expect(
          tokensOf(markdown)
            .filter(({ type }) => type === 'fence')
            .map(({ content }) => content),
        ).toEqual([`${source}\n`]);
      }),
      runs(400),
    );
  });

  it('is the same title', () => {
    fc.assert(
      fc.property(visibleText, (title) => {
        const page = convert(`<main><h1>${escapeHtml(title)}</h1><p>Text.</p></main>`);
        expect(page.title).toBe(tidy(title));
        expect(findHeadings(page.markdown).map((heading) => heading.text)).toEqual([tidy(title)]);
      }),
      runs(400),
    );
  });

  it('is the same address and description of an image', () => {
    fc.assert(
      fc.property(text, visibleText, (path, alt) => {
        const markdown = markdownOf(`<p><img src="/a${escapeHtml(path)}.png" alt="x${escapeHtml(alt)}"></p>`);
        const image = tokensOf(markdown).find(({ type }) => type === 'image');
        expect(decodeURI(image.attrGet('src'))).toBe(decodeURI(new URL(`https://docs.example.com/a${path}.png`).href));
        expect(image.children.map(({ content }) => content).join('')).toBe(tidy(`x${alt}`));
      }),
      runs(300),
    );
  });

  it('has a heading with the slug that a link within the page names', () => {
    fc.assert(
      fc.property(inline, ({ html }) => {
        const { markdown } = convert(pageWith(`<h2 id="here">x ${html}</h2><p>See <a href="#here">above</a>.</p>`));
        expect(findLinks(markdown).at(-1).url).toBe(`#${findHeadings(markdown)[1].slug}`);
      }),
      runs(300),
    );
  });
});
