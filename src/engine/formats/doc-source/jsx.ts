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

/** Where the brackets that open at `start` are closed. */
export function endOfBrackets(text: string, start: number): number | undefined {
  let depth = 0;
  for (const { 0: token, index } of text.slice(start, start + LONGEST_EXPRESSION).matchAll(IN_EXPRESSION)) {
    depth += +'{[('.includes(token) - +'}])'.includes(token);
    if (!depth) return start + index + 1;
  }
  return undefined;
}

function readTag(text: string, from: number) {
  const attributes = new Map<string, string>();
  for (let at = from; ;) {
    ATTRIBUTE.lastIndex = at;
    const [all, close, name, double, single, expression, spread] = ATTRIBUTE.exec(text) ?? [];
    if (all === undefined) return undefined;
    at += all.length;
    if (close) return { attributes, end: at, isEmpty: close === '/>' };
    const end = expression || spread ? endOfBrackets(text, at) : at;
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
  let done = 0;
  const add = (child: Component | string) => open.at(-1)!.children.push(child);
  function abandon(): void {
    const { start, end, children } = open.pop()!;
    for (const child of [text.slice(start, end), ...children]) add(child);
  }
  function close({ start, name, attributes, children }: Open, end: number): void {
    const lineStart = text.lastIndexOf('\n', start) + 1;
    const before = start - lineStart < 200 ? text.slice(lineStart, start) : 'text';
    const margin = /^[ \t>]*(?:(?:[-*+]|\d+[.)]) +)?$/.test(before) ? before : undefined;
    const endsLine = /^[ \t]*(\n|$|<\/?[A-Z])/.test(text.slice(end, end + 200));
    add({ name, attributes, children, source: text.slice(start, end), margin, endsLine });
  }

  for (const { 0: all, 1: slash, 2: name, index: start } of text.matchAll(TAG)) {
    if (start < done || text[start - 1] === '\\' || (open.length === 1 && isCode(start))) continue;
    const tag = readTag(text, start + all.length);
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
