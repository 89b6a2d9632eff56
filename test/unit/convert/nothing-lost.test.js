// However visible text is arranged, every word of it reaches the Markdown.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { convert, pageWith, runs } from './engine.js';

const WORD = '@';
const BOXES = [
  'p',
  'div',
  'section',
  'blockquote',
  'figure',
  'figcaption',
  'details',
  'summary',
  'h2',
  'h3',
  'pre',
  'code',
  'b',
  'em',
  'sup',
  'span',
  'a href="other"',
  'a href="#"',
  'label',
  'div class="note"',
  'div class="admonition"',
  'p class="admonition-title"',
  'div class="highlight"',
  'div class="title"',
  'div class="tabs"',
  'div class="sig"',
  'div class="line"',
  'dl',
  'li',
  'caption',
  'legend',
  'fieldset',
  'article',
  'kbd',
  'q',
  'div role="tabpanel"',
  'div role="table"',
  'div role="row"',
  'div role="cell"',
  'div role="columnheader"',
  'div class="language-js"',
  'span class="math"',
  'div class="card"',
  'h1',
];

const tagged = (opening, inner) => `<${opening}>${inner}</${opening.split(' ')[0]}>`;
const some = (part, maxLength) => fc.array(part, { minLength: 1, maxLength }).map((parts) => parts.join(''));
const within = (openings, inner) => fc.tuple(fc.constantFrom(...openings), inner).map((parts) => tagged(...parts));

const { content } = fc.letrec((tie) => {
  const inner = fc.oneof({ weight: 6, arbitrary: some(tie('content'), 2) }, fc.constant(''));
  const cell = within(['td', 'td', 'th', 'td colspan="2"', 'th colspan="2"', 'td rowspan="2"'], inner);
  return {
    content: fc.oneof(
      { maxDepth: 3, depthIdentifier: 'content' },
      fc.constantFrom(` ${WORD} `, `<pre>${WORD}\n${WORD}</pre>`, `<p>${WORD}</p>`),
      { weight: 3, arbitrary: within(BOXES, inner) },
      within(['ul', 'ol type="a"'], some(within(['li'], inner), 3)),
      within(['dl'], some(within(['dt', 'dd'], inner), 3)),
      within(['table'], some(within(['tr'], some(cell, 3)), 3)),
    ),
  };
});

test('no word is lost, however tables, lists and boxes are nested', { timeout: 600_000 }, () => {
  fc.assert(
    fc.property(content, (pattern) => {
      const words = [];
      const html = pattern.replaceAll(WORD, () => words[words.push(`word${words.length}x`) - 1]);
      const { markdown } = convert(pageWith(html));
      expect(words.filter((word) => !markdown.includes(word))).toEqual([]);
    }),
    runs(1500),
  );
});
