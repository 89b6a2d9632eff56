import fc from 'fast-check';
import { parse, serialize } from 'parse5';
import { expect, test } from 'vitest';
import { parseQuickly } from '../../../src/engine/html/tree/quick-tokenizer.ts';

const NAMES =
  'span span span code code b b a a em p div li pre table tr td caption select option svg math title script script style style xmp textarea template head body br h1 x-y DIV html image frameset form foreignobject object'.split(
    ' ',
  );
const ATTRIBUTES = [
  '',
  ' id="a"',
  ' class="a=b"  ids=""',
  ' id="a" id="b"',
  '\nhref="x&amp;y"',
  ' viewbox="0" xlink:href="#"',
  " a='b'",
  ' a=b',
  ' a',
  ' A="\r\n"',
  ' /',
  ' a="<"b="😀"',
];
const piece = fc.oneof(
  fc
    .tuple(fc.constantFrom('<', '<', '</'), fc.constantFrom(...NAMES), fc.constantFrom(...ATTRIBUTES))
    .map((parts) => `${parts.join('')}>`),
  fc.constantFrom(
    'two words',
    ' ',
    '\n',
    '\r\n',
    '\r',
    '\0',
    '&amp;',
    '&not',
    '&',
    '<',
    '</',
    '>',
    '"',
    '<!--',
    '-->',
    '<![CDATA[',
    '😀',
    '\ud83d',
    '<p id="',
    '<p id=',
  ),
);

/** In SVG, the parser changes the names of its attributes. */
const REWRITTEN = '<a viewbox="0">';

const inline = fc.oneof(
  {
    weight: 9,
    arbitrary: fc.constantFrom(...['span', 'a', 'b', 'code', 'p'].flatMap((name) => [`<${name}>`, `</${name}>`, name])),
  },
  piece,
);

test("gives the tree that parse5's own tokenizer gives", { timeout: 600_000 }, () => {
  // Inline elements are built apart from parse5 only once the body has text.
  const opening = fc.constantFrom('', 'text', 'text', '<table><td>');
  fc.assert(
    fc.property(
      opening,
      fc.oneof(fc.array(piece, { size: 'medium' }), fc.array(inline, { size: 'medium' })),
      (before, pieces) => {
        const [html, options] = [before + pieces.join(''), { scriptingEnabled: false }];
        expect(serialize(parseQuickly(html, options))).toBe(serialize(parse(html, options)));
      },
    ),
    {
      seed: 3,
      numRuns: Number(process.env.FUZZ_RUNS ?? 1500),
      examples: [['<svg>', [REWRITTEN, '</svg>', REWRITTEN]]],
    },
  );
});
