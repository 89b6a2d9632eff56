import { decodeHTML } from 'entities/decode';
import { phrasesIn, wordsIn } from '../markdown/words.ts';
import { pageKey } from '../url/identity.ts';
import { decodeLeniently, parseWebUrl } from '../url/web-url.ts';

const TAG = /<\/?[a-z][^<>]*>/gi;
const HREF = /\shref\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"'>]+))/gi;

const squeezed = (text: string): string => text.toLowerCase().replace(/[^\p{L}\d]+/gu, '');

const withoutScriptEscapes = (text: string): string =>
  text.replace(/\\(?:u([\da-f]{4})|([nrt])|(["'/]))/gi, (_all, code?: string, space?: string, sign?: string) =>
    code ? String.fromCharCode(parseInt(code, 16)) : space ? ' ' : sign!,
  );

/**
 * What one reply shows, whether it is a page, data or a script. It is not converted, since it is only searched for
 * what another reply has.
 */
export class View {
  private readonly source: string;
  private ownPhrases?: Set<string>;
  private ownWords?: Set<string>;
  private ownLinks?: Set<string>;
  private joined?: string;

  constructor(
    readonly url: string,
    body: string,
  ) {
    this.source = withoutScriptEscapes(body);
  }

  /** Colouring code splits a value among several tags, and a link to a heading spells it in its own way. */
  shows(value: string): boolean {
    if (this.source.includes(value) || this.url.includes(value)) return true;
    return (this.joined ??= squeezed(decodeHTML(this.source.replace(TAG, '')))).includes(
      squeezed(decodeLeniently(value)),
    );
  }

  get phrases(): Set<string> {
    return (this.ownPhrases ??= phrasesIn(this.text));
  }

  get words(): Set<string> {
    return (this.ownWords ??= new Set(wordsIn(this.text)));
  }

  private get text(): string {
    return decodeHTML(this.source.replace(TAG, ' ')).replace(/\s+/g, ' ');
  }

  get links(): Set<string> {
    const keyOf = ([, ...quoted]: RegExpExecArray) => {
      const target = parseWebUrl(decodeHTML(quoted.find((one) => one !== undefined)!), this.base);
      return target ? pageKey(target.href) : [];
    };
    return (this.ownLinks ??= new Set([...this.source.matchAll(HREF)].flatMap(keyOf)));
  }

  private get base(): string {
    const [, href] = /<base\s[^>]*?href=["']?([^"'\s>]+)/i.exec(this.source.slice(0, 8192)) ?? [];
    return (href && parseWebUrl(href, this.url)?.href) || this.url;
  }
}
