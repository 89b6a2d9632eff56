import { messageOf } from '../base/errors.ts';
import { beginsAsHtml } from '../base/media-type.ts';
import { type Need, NOT_FOLLOWED } from '../model/converted-page.ts';
import { decodeLeniently } from '../url/web-url.ts';
import { parseData } from './parse.ts';
import { isNode, type Node, nodeOf } from './values.ts';

/** The text of a file that was asked for, why there is none, or undefined while it has not been asked for. */
export type Linked = (url: string) => { text: string } | string | undefined;

export interface Target {
  /** Undefined where the reference leads nowhere. */
  value: unknown;
  /** The last name in the reference. */
  name: string;
}

const LONGEST_CHAIN = 50;

export const isReference = (value: unknown): value is { $ref: string } =>
  isNode(value) && typeof value['$ref'] === 'string';

function* nodesIn(value: unknown): Generator<Node> {
  const seen = new Set<unknown>([value]);
  for (const one of seen) {
    if (isNode(one)) yield one;
    for (const child of Object.values(one ?? {})) if (child && typeof child === 'object') seen.add(child);
  }
}

/** Follows `$ref` within a description and into its other files. */
export class References {
  readonly needs = new Map<string, Need>();
  readonly warnings = new Set<string>();
  private readonly files = new Map<string, unknown>();
  /** The file of each reference that lies outside the description itself. */
  private readonly homes = new WeakMap<object, string>();

  constructor(
    root: Node,
    private readonly url: string,
    private readonly linked: Linked,
  ) {
    this.files.set(url, root);
  }

  targetOf(reference: { $ref: string }): Target {
    const { $ref } = reference;
    const [path = '', fragment = ''] = $ref.split('#');
    const home = this.homes.get(reference) ?? this.url;
    const url = path ? (URL.canParse(path, home) ? new URL(path, home).href : path) : home;
    const steps = decodeLeniently(fragment)
      .split('/')
      .slice(1)
      .map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'));
    const file = this.fileAt(url, path);
    const step = (from: unknown, key: string) => {
      // A pointer may pass through another reference.
      const value = isReference(from) && from !== reference && !(key in from) ? this.resolve(from) : from;
      return value && typeof value === 'object' && Object.hasOwn(value, key) ? (value as Node)[key] : undefined;
    };
    const isAnchor = !!fragment && !steps.length;
    const value = isAnchor ? [...nodesIn(file)].find((node) => node['$anchor'] === fragment) : steps.reduce(step, file);
    if (value === undefined && file !== undefined) this.warnings.add(`The reference ${$ref} leads to nothing.`);
    const fileName = decodeLeniently(path.split('/').at(-1)!).replace(/\.\w+$/, '');
    return { value, name: steps.at(-1) ?? (fragment || fileName || 'schema') };
  }

  /** What a value stands for. A reference that leads nowhere is given back. */
  resolve(value: unknown): unknown {
    let found = value;
    for (let hops = 0; isReference(found) && hops < LONGEST_CHAIN; hops++) {
      const { $ref, ...beside } = found;
      const target = this.targetOf(found).value;
      if (target === undefined) break;
      // What stands beside a reference overrides it.
      if (Object.keys(beside).length && isNode(target) && !isReference(target)) return { ...target, ...beside };
      found = target;
    }
    return found;
  }

  node(value: unknown): Node {
    return nodeOf(this.resolve(value));
  }

  private fileAt(url: string, written: string): unknown {
    if (!this.files.has(url)) this.files.set(url, this.read(url, written));
    return this.files.get(url);
  }

  private read(url: string, written: string): unknown {
    const file = /^https?:/.test(url) ? this.linked(url) : 'it is no web address';
    if (file === undefined) return void this.needs.set(url, { url, namedIn: this.url });
    try {
      if (typeof file === 'string') throw new Error(file);
      if (beginsAsHtml(file.text) && !/\.html?$/i.test(url)) throw new Error('a web page came in its place');
      // Prose and code samples are often kept in files of their own.
      const isData = /\.(json|ya?ml)$|\/[^.]*$/i.test(new URL(url).pathname);
      const data = isData ? parseData(file.text) : file.text;
      if (isData && (!data || typeof data !== 'object')) throw new Error('it holds no JSON or YAML object');
      for (const node of nodesIn(isData ? data : {})) if (isReference(node)) this.homes.set(node, url);
      return data;
    } catch (error) {
      return void this.warnings.add(`The reference to ${written} ${NOT_FOLLOWED}: ${messageOf(error)}.`);
    }
  }
}
