/** A parameter such as `page` or `lang` may change nothing on a few pages, but it has few values. */
const ENOUGH = { values: 8, pages: 3 };

interface Parameter {
  /** The first page read under each address without this parameter. */
  originals: Map<string, { key: string; textHash: string }>;
  /** The values that changed nothing, and the pages on which they did not. */
  values: Set<string>;
  pages: Set<string>;
  matters: boolean;
}

/** Each parameter of a page key, with the key that is left without it. */
function parametersOf(key: string): { name: string; pair: string; rest: string }[] {
  const pairs = /\?([^#]*)/.exec(key)?.[1]!.split('&') ?? [];
  return pairs.map((pair) => ({
    name: pair.split('=')[0]!,
    pair,
    rest: key.replace(/\?[^#]*/, () => `?${pairs.filter((other) => other !== pair).join('&')}`),
  }));
}

/** Learns which query parameters a site adds to its links without their changing any page, whatever they are called. */
export class InertParameters {
  private readonly parameters = new Map<string, Parameter>();

  note(key: string, textHash: string): void {
    for (const { name, pair, rest } of parametersOf(key)) {
      if (!this.parameters.has(name))
        this.parameters.set(name, { originals: new Map(), values: new Set(), pages: new Set(), matters: false });
      const parameter = this.parameters.get(name)!;
      const original = parameter.originals.get(rest);
      if (!original) parameter.originals.set(rest, { key, textHash });
      else if (original.textHash !== textHash) parameter.matters = true;
      else {
        parameter.values.add(pair);
        parameter.pages.add(rest);
      }
    }
  }

  pageRepeatedBy(key: string): string | undefined {
    for (const { name, rest } of parametersOf(key)) {
      const known = this.parameters.get(name);
      if (!known || known.matters || known.values.size < ENOUGH.values || known.pages.size < ENOUGH.pages) continue;
      const original = known.originals.get(rest)?.key;
      if (original && original !== key) return original;
    }
    return undefined;
  }
}
