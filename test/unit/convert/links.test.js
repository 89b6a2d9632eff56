import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { findHeadings } from '../../../src/engine/markdown/scan/headings.ts';
import { findLinks, removeLinks, rewriteLinks } from '../../../src/engine/markdown/scan/links.ts';
import { markdownIt, runs, tokensOf } from './engine.js';

const piece = fc.constantFrom(
  ...[
    '[a](u1)',
    '![b](u2)',
    '[c](<u 3>)',
    '[d](u(4) "t")',
    '[![e](u5)](u6)',
    '[f](u\\)7)',
    '[g](u&amp;8)',
    '[h `]` i](u9)',
  ],
  ...['`', '``', '`[j](code)`', '\\[', '\\`', '[', ']', '(', ')', ' ', 'word', '!'],
);
const line = fc.oneof(
  fc.constantFrom('', '', '```', '````', '~~~', '---', '==='),
  fc
    .tuple(fc.constantFrom('', '', '', '## '), fc.array(piece, { minLength: 1, maxLength: 5 }))
    .map(([lead, parts]) => lead + parts.join('').trimStart()),
);
const CONTAINERS = [
  ['> ', '> '],
  ['>', '>'],
  ['- ', '  '],
  ['-\t', '\t'],
  ['10. ', '    '],
  ['    ', '    '],
  ['\t', '\t'],
];
const { lines } = fc.letrec((tie) => ({
  lines: fc.array(tie('block'), { minLength: 1, maxLength: 4 }).map((blocks) => blocks.flat()),
  block: fc.oneof(
    { maxDepth: 3 },
    line.map((one) => [one]),
    fc
      .tuple(fc.constantFrom(...CONTAINERS), tie('lines'))
      .map(([[first, other], inner]) => ['', ...inner.map((one, at) => (at ? other : first) + one), '', '***']),
  ),
}));
const document = lines.map((all) => `${all.join('\n')}\n`);

const addressesIn = (markdown) =>
  tokensOf(markdown).flatMap((token) => token.attrGet('href') ?? token.attrGet('src') ?? []);
const codeIn = (markdown) =>
  tokensOf(markdown)
    .filter(({ type }) => /^(?:fence|code_)/.test(type))
    .map(({ content }) => content);

describe('rewriteLinks', () => {
  it('changes exactly the addresses that a parser sees, and no code', () => {
    fc.assert(
      fc.property(document, (markdown) => {
        const wanted = addressesIn(markdown);
        const rewritten = rewriteLinks(markdown, (url) => `new/${url}(&lt;\\`);
        expect(addressesIn(rewritten).map(decodeURI)).toEqual(wanted.map((url) => `new/${url}(&lt;\\`));
        expect(codeIn(rewritten)).toEqual(codeIn(markdown));
      }),
      runs(1500),
    );
  });

  it.each([
    [
      'a reference definition',
      '[a]: old "Title"\n[b]:\n  <old>\n\n[a] [b]',
      '[a]: new "Title"\n[b]:\n  new\n\n[a] [b]',
    ],
    [
      'HTML',
      '<div><a class=x href=old>a</a></div>\n\nb <img alt="src=old" src=\'old\'>',
      '<div><a class=x href="new">a</a></div>\n\nb <img alt="src=old" src="new">',
    ],
    [
      'each cell of a table',
      '| `a | [b](old) | c` |\n| - | - | - |\n| ` | [d](old) | ` |',
      '| `a | [b](new) | c` |\n| - | - | - |\n| ` | [d](new) | ` |',
    ],
    ['a link between two prices', 'From $5 [here](old) to $6.', 'From $5 [here](new) to $6.'],
    ['a footnote', '[^1]: See [a](old).\n\n    And [b](old).', '[^1]: See [a](new).\n\n    And [b](new).'],
    ['an autolink', '<https://a.example/b_c>', '[https://a.example/b\\_c](new)'],
  ])('covers %s', (_name, markdown, wanted) => {
    expect(rewriteLinks(markdown, () => 'new')).toBe(wanted);
  });

  it.each(['$f[x](y)$', '$$\nf[x](y)\n$$', '<!-- [a](b) -->', '<pre>\n[a](b)\n</pre>', '[^1]: word'])(
    'leaves %j alone',
    (markdown) => {
      expect(rewriteLinks(markdown, () => 'new')).toBe(markdown);
    },
  );
});

it('findLinks gives the text and kind of each', () => {
  expect(findLinks('[**a** `b`](x) ![c\\]](<y z>)')).toEqual([
    { url: 'x', text: 'a b', kind: 'link' },
    { url: 'y z', text: 'c]', kind: 'image' },
  ]);
});

it('removeLinks keeps text, images and code', () => {
  expect(removeLinks('[a](x) [![b](y)](z) `[c](w)`')).toBe('a ![b](y) `[c](w)`');
});

describe('findHeadings', () => {
  it('finds the headings that a parser finds', () => {
    fc.assert(
      fc.property(document, (markdown) => {
        const lineAt = (offset) => markdown.slice(0, offset).split('\n').length - 1;
        const wanted = markdownIt.parse(markdown, {}).filter(({ type }) => type === 'heading_open');
        expect(findHeadings(markdown).map(({ level, offset }) => [`h${level}`, lineAt(offset)])).toEqual(
          wanted.map(({ tag, map }) => [tag, map[0]]),
        );
      }),
      runs(1500),
    );
  });

  it("gives GitHub's slugs", () => {
    const markdown = '# The `__init__` _hook_ ##\n\n## [Über](x) & C++\n\n## Über & C++\n\nsnake_case\n---\n';
    expect(findHeadings(markdown).map(({ slug }) => slug)).toEqual([
      'the-__init__-hook',
      'über--c',
      'über--c-1',
      'snake_case',
    ]);
  });
});
