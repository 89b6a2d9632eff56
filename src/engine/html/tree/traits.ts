import { memoize } from '../../base/memoize.ts';

/**
 * What authors mean by the words in a class name or an id. These are hints: each rule that uses one also looks at
 * what the element holds.
 */
const VOCABULARY = {
  navigation:
    /\b(?:(?:top|side|sub|main|site|page|left|right|bottom)?nav(?:bar|igation|header|footer|links?|path|tree|list)?|(?:side|menu|top|tool)bar|(?:main|side|top|sub)?menu|sphinxsidebar|bread ?crumbs?|crumbs|pagination|paginator|pager|prev(?:ious)? ?next|next ?prev|masthead|skip|drawer|catlinks|navbox|(?:related|recent) (?:posts|articles|stories))\b/,
  contents: /\b(?:(?:mini|page|sub|local)?toc|table ?of ?contents?|on this page|outline|in this article)\b/,
  header: /\b(?:header|banner|titlearea|logo|brand)\b/,
  footer:
    /(?<!(?:card|panel|box|table|code|quote|figure|example) )\b(?:(?:page|site|print)?footer|copyright|colophon)\b/,
  widget:
    /\b(?:feedback|cookies? (?:banner|notice|bar|consent|popup)|consent|gdpr|newsletter|subscribe|share|sharedaddy|sharing|social|advert\w*|^ads?$|ads? (?:container|slot|banner|unit|wrapper)|adsbygoogle|carbonads|sponsors?|promo|edit ?(?:link|section|this|page|meta|on|button)|last ?(?:updated?|modified|mod|edited)|rating|searchbox|search (?:box|form|bar)|back to top|scroll to top|(?:theme|language|lang|version) (?:switch\w*|toggle|select\w*|picker)|page actions|contributors)\b/,
  announcement: /\b(?:announcement|(?:site|top|promo) banner)\b/,
  comments: /\b(?:comments|disqus|giscus|utterances|comment (?:list|form|respond|section))\b/,
  overlay:
    /\b(?:modal|(?:tooltip|popover|popup|dropdown|hover ?card) (?:content|text|body|container|menu|panel)|tooltiptext|ttc|toast)\b(?! \w)/,
  copy: /\b(?:copy(?:btn|button)?|clipboard|copied)\b/,
  content:
    /\b(?:(?:main|page|body|doc)?contents?|main|article|post|entry|markdown|prose|document|docs?|body|text|chapter|wiki)\b/,
  permalink: /\b(?:header ?link|perma ?link|anchor(?:js)?|hash ?link|heading link|copiable|self link|deep link)\b/,
  callout:
    /\b(?:admonition(?:block)?|callout|alert|notecard|notice|custom block|aside|information macro|note|tip|hint|info (?:box|block|panel)|important|warning|warn|caution|danger|attention|seealso)\b(?! (?:icon|title|heading|header|content|body|label|text|list|link|inner|wrapper|description|message|ref))/,
  title: /\b(?:title|heading|header|label|caption|file ?name)\b/,
  tabs: /\b(?:tabs?|tabbed|tabset|tab(?:list|panel?|item|content)s?|code ?group|switcher|nav pills)\b/,
  disclosure: /\b(?:collaps\w+|accordion|expand\w*|toggle\w*|spoiler|details|disclosure|fold\w*|answer|dyncontent)\b/,
  code: /\b(?:code(?:block|hilite|mirror|colorer)?|(?:high|en)light\w*|geshi|syntax\w*|source ?code|hljs|shiki|prism|chroma|fragment|listing|programlisting|verbatim|snippet|terminal|(?:cm|monaco|ace) editor|ace text layer|whitespace pre)\b/,
  line: /\b(?:(?:code)?line|cl)\b(?! (?:numbers?|no|nums?|content|clamp|through|height))/,
  gutter:
    /\b(?:line ?(?:nos?|nrs?|nums?|numbers?)(?:div| rows)?|lnum|gutters?|blob num|ln numbers|crayon nums)\b|^ln[tr]?$/,
  signature: /\b(?:sig|signature|memproto|def(?:fn|tp|vr|typefn)? line|api (?:name|signature))\b(?! \w)|\bsig object\b/,
  math: /\b(?:katex|math ?jax|math|arithmatex|mwe math element|equation|formula(?:dsp|inl)?|stemblock|latex|tex)\b/,
  footnote: /\b(?:foot ?notes?|end ?notes?|(?:side|margin)note|references|reflist|fn)\b/,
  icon: /\b(?:icons?|octicon|material (?:icons|symbols)|fa|twemoji|emoji|avatar|spacer)\b/,
  badge: /\b(?:badge|pill|chip)$/,
  loading: /\b(?:loading|loader|spinner|skeleton)\b/,
};

/** Whole class names that common style sheets give a fixed meaning. */
const CONVENTIONS = {
  hidden: /^(?:hidden|d-none|is-hidden|hide|invisible|display-none)$/,
  shownSometimes:
    /^(?:(?!.*(?:dark|print|hover|focus|max-))\S+:(?:block|flex|grid|inline|table|contents)(?:-(?:block|flex|grid|cell|row))?!?|d-(?:sm|md|lg|xx?l)-(?!none).*)$/,
  unindexed: /^(?:robots-)?no-?(?:content|index)$/,
  unprinted: /^(?:no-?print|print:(?:\w+-)?hidden|d-print-none|hidden-print|print-hidden?)$/,
  unseen:
    /sr-?only|visually-?hidden|screen-?reader|assistive|a11y-(?:hidden|only)|^show-for-sr$|^(?:sm|md|lg|xl):hidden$/i,
};

type Name = keyof typeof VOCABULARY | keyof typeof CONVENTIONS;

/** One bit for each name. JavaScript's bit operators have 32 bits, and a 33rd would be the first again. */
export function bitsFor<Key extends string>(names: Key[]): Record<Key, number> {
  if (names.length > 32) throw new RangeError(`${names.length} traits do not fit in 32 bits.`);
  return Object.fromEntries(names.map((name, index) => [name, 1 << index])) as Record<Key, number>;
}

export const Trait = bitsFor(Object.keys({ ...VOCABULARY, ...CONVENTIONS }) as Name[]);

const [BY_WORDS, BY_NAME] = [testsOf(VOCABULARY), testsOf(CONVENTIONS)];

function testsOf(patterns: Partial<Record<Name, RegExp>>) {
  return Object.entries(patterns).map(([name, pattern]) => ({ trait: Trait[name as Name], pattern }));
}

/** Generated names, and those for a state or a utility such as `has-sidebar` and `[&_.toc]:hidden`, do not say what an element is. */
const NOT_A_KIND =
  /[[(:/]|(?:^|[-_])(?:has|with|without|no|not|hide|show)[-_]|^(?:text|bg|border|fill|stroke|[mp][trblxy]?|[wh]|top|z|css|sc|svelte|astro|jsx)-/;

/** A name as lower-case words: `pageNav__item-2` gives `page nav item`. */
export const wordsOf = (name: string): string =>
  name
    // The letters of a hash spell words by chance.
    .replace(/(?<![a-z\d])(?:[a-z]{0,2}\d+[a-z]*|[a-z]*\d+[a-z]+)[a-z\d]*/gi, '')
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .replace(/[^a-z]+/g, ' ')
    .trim();

function traitsOfName(name: string): number {
  let traits = 0;
  const words = NOT_A_KIND.test(name) ? '' : wordsOf(name);
  for (const { trait, pattern } of BY_WORDS) if (pattern.test(words)) traits |= trait;
  for (const { trait, pattern } of BY_NAME) if (pattern.test(name)) traits |= trait;
  return traits;
}

const traitsOfList = memoize((names): number => {
  const list = names.split(/\s+/, 100);
  return list.length > 1 ? list.reduce((all, name) => all | traitsOf(name), 0) : traitsOfName(names.slice(0, 200));
});

export const traitsOf = (names: string): number => (names ? traitsOfList(names) : 0);
