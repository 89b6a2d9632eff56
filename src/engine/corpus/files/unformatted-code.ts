// A page's code without what a formatter changes in it.

/** The languages that formatters of Markdown lay out anew, and in which indentation means nothing. */
const FREE_FORM = /^(?:[cm]?jsx?|javascript|json[c5]?|css|scss|less|html|vue|svelte|graphql|gql)(?![\w+#-])/i;
const TYPESCRIPT = /^(?:[cm]?tsx?|typescript)\b/i;
const YAML = /^ya?ml\b/i;

/** Not the slashes in `https://` or in a pattern for files. */
const COMMENT = /(?<![^\s,;{(])\/\/.*|(?:(?<![^\s,;{([])\/\*|\/\*\s)[^]*?(?:\*\/|$)/g;
const TOKEN = /[\p{L}\p{N}_$]+|=>|\S/gu;
/** Between one of the first and one of the second stands a whole expression, which parentheses do not change. */
const BEFORE_EXPRESSION = /^(?:return|=>|[=(,:?{[])$/;
const AFTER_EXPRESSION = /^(?:[\p{L}_$].*|[),:}\]]|)$/u;
/** A name, perhaps with type arguments, such as `Promise<Response>`. */
const NAME = /^[\w$]+(?: \. [\w$]+)*(?: < .* >)?$/;

/** Only a space that keeps two words apart stays. */
export const withoutSpacing = (text: string): string =>
  text.replace(/\s+/g, ' ').replace(/ (?:(?![\p{L}\p{N}])|(?<![\p{L}\p{N}] ))/gu, '');

function areNeedless(tokens: string[], start: number, end: number): boolean {
  const [before = '', first, after = ''] = [tokens[start - 1], tokens[start + 1], tokens[end + 1]];
  // One parameter of an arrow function, and what a conditional type tests for.
  if ((after === '=>' && end === start + 2) || (before === 'extends' && after === '?')) return true;
  // An element of JSX, and an `await` whose result is not called or indexed, are each one operand already.
  if (first === '<' || (first === 'await' && !/^[.?([]$/.test(after))) return true;
  const isInUnion =
    (/^[|&]$/.test(before) || (/^[|&]$/.test(after) && BEFORE_EXPRESSION.test(before))) && after !== '=>';
  if (isInUnion && NAME.test(tokens.slice(start + 1, end).join(' '))) return true;
  return BEFORE_EXPRESSION.test(before) && AFTER_EXPRESSION.test(after);
}

function withoutNeedlessParentheses(tokens: string[]): string[] {
  const opened: number[] = [];
  const needless = new Set<number>();
  tokens.forEach((token, end) => {
    if (token === '(') opened.push(end);
    const start = token === ')' ? opened.pop() : undefined;
    if (start !== undefined && areNeedless(tokens, start, end)) needless.add(start).add(end);
  });
  return tokens.filter((_, at) => !needless.has(at));
}

/** A type's members may be parted by commas or by semicolons, and a union may begin with its sign. */
const plainTypes = (code: string): string =>
  code.replace(/,(?=\s*(?:[\w$]+\??:|>))/g, ' ').replace(/(=>|[=:(<,?[]|\bextends)\s*[|&](?![|&])/g, '$1 ');

function freeForm(code: string, hasTypes: boolean): string {
  // A formatter may move a sign from one side of a comment to the other.
  const comments = withoutSpacing(code.match(COMMENT)?.join(' ') ?? '');
  const plain = code
    .replace(COMMENT, ' ')
    .replace(/\\?['"]/g, '"')
    .replace(/"([\w$]+)"(?=\??\s*:)/g, '$1')
    .replace(/\{" "\}|;|,(?=\s*[)\]}])/g, ' ')
    .replace(/(\bnew [\w$.]+)\(\)/g, '$1')
    .replaceAll('/>', '>');
  const tokens = (hasTypes ? plainTypes(plain) : plain).match(TOKEN) ?? [];
  return `${withoutNeedlessParentheses(tokens).join(' ')}\n${comments}`;
}

/** Each line after its depth, which stays when the width of an indent or the list item around the code changes. */
function byDepth(lines: string[]): [depth: number, text: string][] {
  const indents: number[] = [];
  return lines.filter(Boolean).map((line) => {
    const indent = line.search(/\S|$/);
    while (indents.length && indents.at(-1)! >= indent) indents.pop();
    return [indents.push(indent), line.slice(indent)];
  });
}

export function unformattedCode(lines: string[], language: string): string {
  const hasTypes = TYPESCRIPT.test(language);
  if (hasTypes || FREE_FORM.test(language)) return freeForm(lines.join('\n'), hasTypes);
  const plain = (text: string) => (YAML.test(language) ? withoutSpacing(text.replaceAll("'", '"')) : text);
  return byDepth(lines)
    .map(([depth, text]) => `${depth} ${plain(text)}`)
    .join('\n');
}
