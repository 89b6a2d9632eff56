// A page's code without what a formatter changes in it.

/** The languages that formatters of Markdown lay out anew, and in which indentation means nothing. */
const FREE_FORM = /^(?:[cm]?jsx?|javascript|json[c5]?|css|scss|less|html|vue|svelte|graphql|gql)(?![\w+#-])/i;
const TYPESCRIPT = /^(?:[cm]?tsx?|typescript)\b/i;
const YAML = /^ya?ml\b/i;

const TOKEN = /[\p{L}\p{N}_$]+|=>|\S/gu;
/** Between one of the first and one of the second stands a whole expression, which parentheses do not change. */
const BEFORE_EXPRESSION = /^(?:return|=>|[=(,:?{[])$/;
const AFTER_EXPRESSION = /^(?:[\p{L}_$].*|[),:}\]]|)$/u;

/** Only a space that keeps two words apart stays. */
export const withoutSpacing = (text: string): string =>
  text.replace(/\s+/g, ' ').replace(/ (?:(?![\p{L}\p{N}])|(?<![\p{L}\p{N}] ))/gu, '');

function withoutNeedlessParentheses(tokens: string[]): string[] {
  const opened: number[] = [];
  const needless = new Set<number>();
  tokens.forEach((token, end) => {
    if (token === '(') opened.push(end);
    const start = token === ')' ? opened.pop() : undefined;
    if (start === undefined) return;
    const [before = '', first, after = ''] = [tokens[start - 1], tokens[start + 1], tokens[end + 1]];
    const isLoneParameter = after === '=>' && end === start + 2;
    const isWhole = BEFORE_EXPRESSION.test(before) && AFTER_EXPRESSION.test(after);
    // An element of JSX, and an `await` whose result is not called or indexed, are each one operand already.
    const isOperand = first === '<' || (first === 'await' && !/^[.?([]$/.test(after));
    if (isLoneParameter || isWhole || isOperand) needless.add(start).add(end);
  });
  return tokens.filter((_, at) => !needless.has(at));
}

function freeForm(code: string): string {
  const plain = code
    .replace(/\\?['"]/g, '"')
    .replace(/"([\w$]+)"(?=\s*:)/g, '$1')
    .replace(/\{" "\}|;|,(?=\s*(?:(?:\/\/.*\n|\/\*[^*]*\*\/)\s*){0,9}[)\]}])/g, ' ')
    .replace(/(\bnew [\w$.]+)\(\)/g, '$1')
    .replaceAll('/>', '>');
  return withoutNeedlessParentheses(plain.match(TOKEN) ?? []).join(' ');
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
  // The members of a type may be parted by commas or by semicolons.
  if (TYPESCRIPT.test(language)) return freeForm(lines.join('\n').replace(/,(?=\s*[\w$]+\??:)/g, ';'));
  if (FREE_FORM.test(language)) return freeForm(lines.join('\n'));
  const plain = (text: string) => (YAML.test(language) ? withoutSpacing(text.replaceAll("'", '"')) : text);
  return byDepth(lines)
    .map(([depth, text]) => `${depth} ${plain(text)}`)
    .join('\n');
}
