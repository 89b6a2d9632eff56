// Each fixture is rewritten in ways that change nothing that a reader sees, or only the words, and must lose no content.
import fc from 'fast-check';
import { parse, parseFragment, serialize } from 'parse5';
import { expect, test } from 'vitest';
import { convert, markdownIt, runs } from './engine.js';
import { FIXTURES } from './fixtures.js';

const SUSPICIOUS_WORDS = ['source', 'Contents', 'Share', 'Next', 'edit', 'Feedback', 'Comments', 'menu', 'Copy', 'top'];
const LONGEST_WORD = 12;
const HEADING = /^h[2-6]$/;

const textOf = (node) => node.value ?? (node.childNodes ?? []).map(textOf).join('');
const lettersOf = (text) => text.replace(/[^\p{L}\p{N}]/gu, '');
const descendants = (node) => (node.childNodes ?? []).flatMap((child) => [child, ...descendants(child)]);
const isWithin = (node, tags) => !!node && (tags.test(node.tagName ?? '') || isWithin(node.parentNode, tags));
const attribute = (node, wanted) => node.attrs.find(({ name }) => name === wanted);
const timesIn = (text, all) => all.split(text).length - 1;
const made = (html) => parseFragment(html).childNodes[0];

/** Every text that the Markdown shows, as letters only, so that markup and line ends do not count. */
const shownBy = (html) => {
  const texts = descendants(parseFragment(markdownIt.render(convert(html).markdown))).filter(({ value }) => value);
  return texts.map(({ value }) => lettersOf(value)).join('');
};

function putInside(wrapper, node) {
  for (const child of node.childNodes) child.parentNode = wrapper;
  [wrapper.childNodes, wrapper.parentNode, node.childNodes] = [node.childNodes, node, [wrapper]];
}

/** Each changes one heading, paragraph or block of code. `pick` is a number to choose by. */
const REWRITES = {
  wrap(node) {
    const wrapper = Object.assign(made('<div></div>'), { childNodes: [node], parentNode: node.parentNode });
    node.parentNode.childNodes[node.parentNode.childNodes.indexOf(node)] = wrapper;
    node.parentNode = wrapper;
  },
  wrapText: (node) => putInside(made('<span></span>'), node),
  addClass(node, pick) {
    const target = pick % 2 ? node : node.parentNode;
    if (!attribute(target, 'class')) target.attrs.push({ name: 'class', value: '' });
    attribute(target, 'class').value = `${attribute(target, 'class').value} css-${pick}q`.trim();
  },
  addSpace(node) {
    const space = Object.assign(made('\n\t  '), { parentNode: node.parentNode });
    if (!isWithin(node.parentNode, /^pre$/))
      node.parentNode.childNodes.splice(node.parentNode.childNodes.indexOf(node), 0, space);
  },
  linkToItself(node, pick) {
    if (node.tagName === 'pre' || isWithin(node, /^a$/) || descendants(node).some(({ tagName }) => tagName === 'a'))
      return;
    if (!attribute(node, 'id')) node.attrs.push({ name: 'id', value: `p${pick}` });
    putInside(made(`<a href="#${attribute(node, 'id').value}"></a>`), node);
  },
  reword(node, pick) {
    const text = node.childNodes.find(({ value }) => /\p{L}{3}/u.test(value ?? ''));
    const word = SUSPICIOUS_WORDS[pick % SUSPICIOUS_WORDS.length];
    if (text) text.value = text.value.replace(HEADING.test(node.tagName) ? /\p{L}.*\p{L}/su : /\p{L}{3,}/u, word);
  },
};

/** The texts of a block, without those of its parts that the fixture's own Markdown leaves out, such as a button. */
const keptTexts = (node, shown) =>
  descendants(node).filter(({ value }) => value && lettersOf(value) && shown.includes(lettersOf(value)));

function contentOf(html) {
  const [document, shown] = [parse(html), shownBy(html)];
  const written = lettersOf(textOf(descendants(document).find(({ tagName }) => tagName === 'body')));
  const isContent = (node) =>
    (HEADING.test(node.tagName ?? '') ||
      node.tagName === 'pre' ||
      (node.tagName === 'p' && /[.。]\s*$/.test(textOf(node)))) &&
    lettersOf(textOf(node)).length > 3 &&
    shown.includes(lettersOf(textOf(node))) &&
    // The same words may stand in the furniture too.
    timesIn(lettersOf(textOf(node)), written) <= timesIn(lettersOf(textOf(node)), shown);
  const blocks = descendants(document).filter(isContent);
  return { document, blocks, texts: blocks.flatMap((block) => keptTexts(block, shown)) };
}

const change = fc.record({ name: fc.constantFrom(...Object.keys(REWRITES)), place: fc.nat(999), pick: fc.nat(999) });

const WITH_BLOCKS = FIXTURES.filter(({ html }) => contentOf(html).blocks.length);

test.each(WITH_BLOCKS)('$name loses nothing when it is written another way', { timeout: 600_000 }, ({ html }) => {
  fc.assert(
    fc.property(fc.array(change, { minLength: 1, maxLength: 30, size: 'max' }), (changes) => {
      const { document, blocks, texts } = contentOf(html);
      for (const { name, place, pick } of changes) REWRITES[name](blocks[place % blocks.length], pick);
      const rewritten = serialize(document);
      const shown = shownBy(rewritten);
      const wanted = texts.map(({ value }) => lettersOf(value));
      // A word is wanted as often as it is there. Of a whole text that stands twice in a row, one copy will do.
      const timesWanted = (text) => (text.length > LONGEST_WORD ? 1 : wanted.filter((other) => other === text).length);
      const lost = wanted.filter((text) => timesIn(text, shown) < timesWanted(text));
      expect(lost, `lost from ${rewritten}`).toEqual([]);
    }),
    runs(12),
  );
});
