// Finds the components in a document. It forgives what MDX would refuse, since plain Markdown has `Array<String>` in its prose.

export interface Component {
  name: string;
  /** A string as its text, an expression with its braces, and a bare attribute as `{true}`. */
  attributes: Map<string, string>;
  children: (Component | string)[];
  /** Its own text, for where it is left as it is. */
  source: string;
  /** What stands before it on its line, if it begins one. */
  margin?: string;
  /** No text follows it on its last line. */
  endsLine: boolean;
}

/** `<BR>` and `<TOKEN>` are none. */
const TAG = /<(\/?)([A-Z](?=[\w.]*[a-z])[\w.]*)(?=[\s/>])/g;
const ATTRIBUTE = /\s*(?:(\/?>)|([\w:@#.-]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|(?=(\{))))?|(?=(\{)))/y;
const IN_EXPRESSION = /[{[(]|[}\])]|"(?:[^"\\\n]|\\.)*"|(?<!\w)'(?:[^'\\\n]|\\.)*'/g;
const LONGEST_EXPRESSION = 100_000;
const DEEPEST = 100;

/** Each costs a search of the longest length, and a document with so many is no MDX. */
const MOST_UNCLOSED = 20;
/** A longer one is no indentation or list marker. */
const LONGEST_MARGIN = 200;

export type EndOfBrackets = (start: number) => number | undefined;

/** Makes the function that finds where the brackets that open at `start` are closed. */
export function bracketsIn(text: string): EndOfBrackets {
  let unclosed = 0;
  return (start) => {
    let depth = 0;
    const searched = unclosed < MOST_UNCLOSED ? text.slice(start, start + LONGEST_EXPRESSION) : '';
    for (const { 0: token, index } of searched.matchAll(IN_EXPRESSION)) {
      depth += +'{[('.includes(token) - +'}])'.includes(token);
      if (!depth) return start + index + 1;
    }
    unclosed++;
    return undefined;
  };
}

/** What stands before a place on its line, unless that is long. */
export function lineBefore(text: string, at: number): string | undefined {
  const line = text
    .slice(Math.max(0, at - LONGEST_MARGIN), at)
    .split('\n')
    .at(-1)!;
  return line.length < LONGEST_MARGIN ? line : undefined;
}

function readTag(text: string, from: number, endOfBrackets: EndOfBrackets) {
  const attributes = new Map<string, string>();
  for (let at = from; ;) {
    ATTRIBUTE.lastIndex = at;
    const [all, close, name, double, single, expression, spread] = ATTRIBUTE.exec(text) ?? [];
    if (all === undefined) return undefined;
    at += all.length;
    if (close) return { attributes, end: at, isEmpty: close === '/>' };
    const end = expression || spread ? endOfBrackets(at) : at;
    if (!end) return undefined;
    if (name) attributes.set(name, double ?? single ?? (text.slice(at, end) || '{true}'));
    at = end;
  }
}

interface Open extends Pick<Component, 'name' | 'attributes' | 'children'> {
  start: number;
  end: number;
}

/** The document as text and components. A tag that is never closed is text. `isCode` tells of indented code. */
export function parseComponents(text: string, isCode: (at: number) => boolean): (Component | string)[] {
  const open: Open[] = [{ name: '', attributes: new Map(), children: [], start: 0, end: 0 }];
  const endOfBrackets = bracketsIn(text);
  let done = 0;
  const add = (child: Component | string) => open.at(-1)!.children.push(child);
  function abandon(): void {
    const { start, end, children } = open.pop()!;
    for (const child of [text.slice(start, end), ...children]) add(child);
  }
  function close({ start, name, attributes, children }: Open, end: number): void {
    const before = lineBefore(text, start) ?? 'text';
    const margin = /^[ \t>]*(?:(?:[-*+]|\d+[.)]) +)?$/.test(before) ? before : undefined;
    const endsLine = /^[ \t]*(\n|$|<\/?[A-Z])/.test(text.slice(end, end + LONGEST_MARGIN));
    add({ name, attributes, children, source: text.slice(start, end), margin, endsLine });
  }

  for (const { 0: all, 1: slash, 2: name, index: start } of text.matchAll(TAG)) {
    if (start < done || text[start - 1] === '\\' || (open.length === 1 && isCode(start))) continue;
    const tag = readTag(text, start + all.length, endOfBrackets);
    const opener = slash ? open.findLastIndex((one) => one.name === name) : 0;
    if (!tag || opener < 0 || (!slash && open.length > DEEPEST)) continue;
    add(text.slice(done, start));
    done = tag.end;
    const element = { name: name!, attributes: tag.attributes, children: [], start, end: tag.end };
    if (slash) {
      while (open.length > opener + 1) abandon();
      close(open.pop()!, tag.end);
    } else if (tag.isEmpty) close(element, tag.end);
    else open.push(element);
  }
  add(text.slice(done));
  while (open.length > 1) abandon();
  return open[0]!.children;
}
