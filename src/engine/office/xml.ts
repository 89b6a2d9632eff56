import { Parser } from 'htmlparser2';
import { LIMITS } from '../base/limits.ts';

const localName = (name: string): string => name.slice(name.indexOf(':') + 1);

/** An element, known by its name without the prefix, which each program chooses as it likes. */
export class Xml {
  readonly name: string;
  readonly #attributes: Record<string, string>;
  readonly children: Xml[] = [];
  /** The text that stands directly in it. */
  text = '';

  constructor(name: string, attributes: Record<string, string> = {}) {
    this.name = name;
    this.#attributes = attributes;
  }

  /** `:id` finds only an attribute with a prefix, such as `r:id` beside `id`. */
  attr(name: string): string | undefined {
    if (name in this.#attributes) return this.#attributes[name];
    const ending = name[0] === ':' ? name : `:${name}`;
    for (const key in this.#attributes) if (key.endsWith(ending)) return this.#attributes[key];
    return undefined;
  }

  number(name: string): number | undefined {
    const number = parseFloat(this.attr(name) ?? '');
    return Number.isFinite(number) ? number : undefined;
  }

  isOn(name: string): boolean {
    return /^(?:1|true|on)$/.test(this.attr(name) ?? '');
  }

  /** The first element at the end of this path of names. */
  child(name: string, ...further: string[]): Xml | undefined {
    const found = this.children.find((child) => child.name === name);
    return further.length ? found?.child(...(further as [string])) : found;
  }

  /** Most properties are an element with a `val`. */
  value(...path: [string, ...string[]]): string | undefined {
    return this.child(...path)?.attr('val');
  }

  /** A property such as `<b/>`, which `<b val="0"/>` switches off. Undefined where it is not stated. */
  switch(name: string): boolean | undefined {
    const property = this.child(name);
    return property && (property.attr('val') === undefined || property.isOn('val'));
  }

  all(name: string): Xml[] {
    return this.children.filter((child) => child.name === name);
  }

  /** The outermost elements of this name, at any depth. */
  below(name: string, found: Xml[] = []): Xml[] {
    for (const child of this.children) {
      if (child.name === name) found.push(child);
      else child.below(name, found);
    }
    return found;
  }
}

/** Newer markup comes with a fallback for older programs, and each holds the whole content. */
function chosenForm(forms: Xml): Xml[] {
  const [choice, fallback] = [forms.child('Choice'), forms.child('Fallback')];
  return (choice?.below('t').length || !fallback?.children.length ? choice : fallback)?.children ?? [];
}

/** Functions by an element's name. They get each such element as it ends, and it is left out of the tree. */
export type Takers = Record<string, (element: Xml) => void>;

/** The root element, or else what is wrong. XML that is nested more deeply than any program writes it is malformed. */
export function parseXml(text: string, takers: Takers = {}): Xml | 'malformed' | 'too-large' {
  const open = [new Xml('')];
  /** How many elements are held, and how many were as each open one began. */
  let held = 0;
  const heldBefore: number[] = [];
  const parser = new Parser(
    {
      onopentag(name, attributes) {
        heldBefore.push(held++);
        if (open.push(new Xml(localName(name), attributes)) > LIMITS.nesting || held > LIMITS.xmlElements)
          parser.pause();
      },
      ontext: (piece) => void (open.at(-1)!.text += piece),
      onclosetag() {
        const [element, { children }] = [open.pop()!, open.at(-1)!];
        const before = heldBefore.pop()!;
        if (Object.hasOwn(takers, element.name)) {
          takers[element.name]!(element);
          held = before;
        } else if (element.name !== 'AlternateContent') children.push(element);
        else for (const child of chosenForm(element)) children.push(child);
      },
    },
    { xmlMode: true },
  );
  // The parser is not ended, since it would close what is still open.
  parser.write(text.replace(/\r\n?/g, '\n'));
  if (held > LIMITS.xmlElements) return 'too-large';
  return (open.length === 1 && open[0]!.children[0]) || 'malformed';
}

/** What the first of these sets of properties says that says anything. */
export function firstOf<Value>(sets: (Xml | undefined)[], read: (set: Xml) => Value | undefined): Value | undefined {
  for (const set of sets) {
    const value = set && read(set);
    if (value !== undefined) return value;
  }
  return undefined;
}
