import { type Element, wordSet } from '../../tree/element.ts';
import { Trait } from '../../tree/traits.ts';
import { isDiagramSource } from './shape.ts';

/** Names that mean a language even without a prefix such as `language-`. */
const KNOWN = wordSet(`
  apache asm astro awk bash bat c c# c++ clojure cmake cmd coffeescript console cpp cs csharp css csv curl dart diff docker
  dockerfile elisp elixir elm erlang fish fortran fsharp go golang gradle graphql groovy haskell hcl html http ini java
  javascript jinja js json json5 jsonc jsx julia kotlin latex less lisp lua makefile markdown matlab md mdx mermaid nginx
  nim nix objc objectivec ocaml perl php powershell properties proto protobuf ps1 py python r rb ruby rust sass scala scheme
  scss sh shell solidity sql svelte swift tcl terraform toml ts tsx typescript vb vim vue xml yaml yml zig zsh`);
const NONE = wordSet(
  'text txt plain plaintext none default nohighlight undefined null unknown output fallback auto generic',
);
const ALIASES = new Map([
  ['python3', 'python'],
  ['py3', 'python'],
  ['shellscript', 'sh'],
  ['golang', 'go'],
  ['c#', 'csharp'],
  ['c++', 'cpp'],
]);

const PREFIXED =
  /(?:^|\s)(?:(?:mw-highlight-lang|highlight-source|highlight-text|language|lang|highlight)-|brush:\s*)([\w+#.-]+)/;
const LOOSELY_PREFIXED = /^(?:src|source|sp|code|syntax|hljs|sh|prism|lexer)[-_]/;
const ATTRIBUTES = [
  'data-language',
  'data-lang',
  'language',
  'data-code-language',
  'data-lexer',
  'data-enlighter-language',
  'syntax',
  'data-mode-id',
  'data-tagsearch-lang',
];
const WRAPPER_REACH = 4;

function normalise(name: string): string {
  const lower = /^[\w+#.-]*/.exec(name.toLowerCase().replace(/^language-/, ''))![0].slice(0, 32);
  return NONE.has(lower) ? '' : (ALIASES.get(lower) ?? lower);
}

/** The language that a label such as "TypeScript" names. */
export const languageOfLabel = (label: string): string | undefined =>
  KNOWN.has(label.toLowerCase()) || NONE.has(label.toLowerCase()) ? normalise(label) : undefined;

/** Empty when the element says that it has no language; undefined when it says nothing. */
export function declaredLanguage(element: Element, isWrapper = false): string | undefined {
  if (!element.attributes.length) return undefined;
  const classes = `${element.className} ${element.attr('data-syntaxhighlighter-params') ?? ''}`;
  const prefixed = PREFIXED.exec(classes)?.[1];
  // `highlight-wrapper` and `lang-en` name no language.
  const isName = prefixed && !/^(?:wrap|contain|line|block|code|content|inner|table|box|card|en$|en-)/.test(prefixed);
  const name = element.firstAttr(...ATTRIBUTES) ?? (isName ? prefixed : undefined);
  if (name) return normalise(name);
  if (isWrapper && !(element.traits & Trait.code)) return undefined;
  const names = [
    ...element.className.split(/\s+/).map((one) => one.replace(LOOSELY_PREFIXED, '')),
    element.attr('lang') ?? '',
  ];
  const known = names.find((one) => KNOWN.has(one.toLowerCase()));
  return known && normalise(known);
}

/** From the innermost of the block's own elements, or else from the wrappers that hold this block alone. */
export function languageOf(block: Element): string {
  if (isDiagramSource(block)) return 'mermaid';
  const own = [block];
  for (let inner; own.length < 3 && (inner = own[0]!.elements.find(({ tag }) => tag === 'code' || tag === 'pre'));)
    own.unshift(inner);
  for (const element of own) {
    const language =
      element.tag === 'code' && element !== block && element.length < block.length / 2
        ? undefined
        : declaredLanguage(element);
    if (language !== undefined) return language;
  }
  let wrapper = block.parent;
  for (let step = 0; wrapper && step < WRAPPER_REACH && wrapper.tag !== 'body'; wrapper = wrapper.parent) {
    if (step > 1 && wrapper.codeBlocks > 2) break;
    const language = declaredLanguage(wrapper, true);
    if (language !== undefined) return language;
    if (!/^t(?:d|r|body)$/.test(wrapper.tag)) step++;
  }
  return '';
}
