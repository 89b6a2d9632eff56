import fc from 'fast-check';
import { expect, it } from 'vitest';
import { findHeadings } from '../../../src/engine/markdown/scan/headings.ts';
import { convert, runs } from './engine.js';
import { FIXTURES } from './fixtures.js';

const parts = FIXTURES.flatMap(({ html }) => html.match(/<[^<>]*>|[^<]+/g));
const excerpt = fc
  .tuple(fc.nat(parts.length - 1), fc.integer({ min: 1, max: 40 }))
  .map(([start, length]) => parts.slice(start, start + length).join(''));

it('converts any jumble of real markup, to at most one H1 and one final newline', () => {
  fc.assert(
    fc.property(fc.array(excerpt, { maxLength: 8 }), (excerpts) => {
      const { markdown, strategy } = convert(excerpts.join(''), { trace: true });
      expect(findHeadings(markdown).filter(({ level }) => level === 1).length).toBeLessThan(2);
      expect(markdown).toMatch(strategy === 'none' ? /^$/ : /[^\n]\n$/);
    }),
    runs(300),
  );
});
