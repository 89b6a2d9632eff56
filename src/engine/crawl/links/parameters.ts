import { getOrCreate } from '../../base/maps.ts';
import { nameOfParameter, parametersIn } from '../../url/identity.ts';

/** A parameter is ignored once so many of its values have changed nothing: on the whole site, and on the page at hand. */
const ENOUGH = { values: 8, here: 3 };

interface Parameter {
  /** For each address without this parameter, its first page and how many other values gave the same text. */
  pages: Map<string, { key: string; textHash: string; repeats: number }>;
  /** The values that changed nothing. */
  values: Set<string>;
  matters: boolean;
}

/** Each parameter of a page key, with the key that is left without it. */
function parametersOf(key: string): { name: string; pair: string; rest: string }[] {
  const pairs = parametersIn(key);
  return pairs.map((pair) => ({
    name: nameOfParameter(pair),
    pair,
    rest: key.replace(/\?[^#]*/, () => `?${pairs.filter((other) => other !== pair).join('&')}`),
  }));
}

/** Learns which query parameters a site adds to its links without their changing a page, as `?from=` does. */
export class InertParameters {
  private readonly parameters = new Map<string, Parameter>();

  notePage(key: string, textHash: string): void {
    for (const { name, pair, rest } of parametersOf(key)) {
      const parameter = this.named(name);
      const first = parameter.pages.get(rest);
      if (!first) parameter.pages.set(rest, { key, textHash, repeats: 0 });
      else if (first.textHash !== textHash) parameter.matters = true;
      else if (first.key !== key) {
        parameter.values.add(pair);
        first.repeats++;
      }
    }
  }

  /** A page that links to one address with several values offers a choice, so each value is asked for. */
  noteLinks(keys: string[]): void {
    const offered = new Set<string>();
    for (const { name, rest } of [...new Set(keys)].flatMap(parametersOf)) {
      if (offered.has(`${name} ${rest}`)) this.named(name).matters = true;
      offered.add(`${name} ${rest}`);
    }
  }

  /** The key of a page that has been read, if `key` differs from it only in a parameter that changes nothing. */
  pageRepeatedBy(key: string): string | undefined {
    for (const { name, rest } of parametersOf(key)) {
      const { matters, values, pages } = this.named(name);
      const first = pages.get(rest);
      if (!matters && values.size >= ENOUGH.values && first && first.repeats >= ENOUGH.here && first.key !== key)
        return first.key;
    }
    return undefined;
  }

  private named(name: string): Parameter {
    return getOrCreate(this.parameters, name, () => ({ pages: new Map(), values: new Set(), matters: false }));
  }
}
