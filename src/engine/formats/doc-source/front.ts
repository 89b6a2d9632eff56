// What a document's frontmatter tells its reader.
import { FAILSAFE_SCHEMA, load } from 'js-yaml';
import { tryOr } from '../../base/try-or.ts';
import { collapse } from '../../html/tree/element.ts';
import type { Frontmatter } from '../../markdown/scan/frontmatter.ts';

/** Of the other keys, most steer the site's build. These say whether the page can be relied on. */
const FOR_READERS =
  /^(status|stage|stability|deprecated|experimental|version|since|requires|replaces|supersede[sd](.by)?|authors?|ref)$/i;
const PATH = /^[\w@./-]+(\/[\w@-]+\/?|\.mdx?)$/;
const NAMES_ORIGIN = /^(source|src|ref|include|from|redirect(.?to)?|same.?as|alias.?of)$/i;

export type Fields = Map<string, string>;

/** Its keys with plain values. Where the YAML is faulty, or it is TOML, they are read line by line. */
export function fieldsOf({ source, language }: Frontmatter): Fields {
  const yaml =
    language === 'yaml' ? tryOr(() => load(source, { schema: FAILSAFE_SCHEMA }) ?? {}, undefined) : undefined;
  const written = yaml
    ? Object.entries(yaml)
    : [...source.matchAll(/^([\w-]+)\s*[:=]\s*(["']?)(.+)\2\s*$/gm)].map(([, key, , value]) => [key!, value] as const);
  const plain = written.flatMap(([key, value]: readonly [string, unknown]) => {
    const texts = [value].flat();
    return texts.every((one) => typeof one === 'string') ? [[key, collapse(texts.join(', ')).trim()] as const] : [];
  });
  return new Map(plain.toReversed().filter(([, text]) => text));
}

export const factsIn = (fields: Fields): string =>
  [...fields]
    .filter(([key, value]) => FOR_READERS.test(key) && value !== 'false')
    .reverse()
    .map(([key, value]) => `- ${key}: ${value}`)
    .join('\n');

/** For a document with no text of its own, the path of the one whose text it shows unchanged. */
export const stubTargetIn = (fields: Fields, { source }: Frontmatter): string | undefined =>
  /^replace\b/m.test(source)
    ? undefined
    : [...fields].find(([key, value]) => NAMES_ORIGIN.test(key) && PATH.test(value))?.[1];
