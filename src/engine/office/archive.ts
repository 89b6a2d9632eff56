// An Office file is a zip archive of XML parts, which name each other through relationships.
import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js';
import { gzipSync, unzipSync } from 'fflate';
import { ExtractionError } from '../base/errors.ts';
import { inMebibytes, LIMITS } from '../base/limits.ts';
import { count } from '../base/plural.ts';
import { tryOr } from '../base/try-or.ts';
import { zipDirectory } from '../base/zip-directory.ts';
import { Addresses } from '../url/page-addresses.ts';
import { decodeLeniently } from '../url/web-url.ts';
import { parseXml, type Takers, Xml } from './xml.ts';

/** Pictures, macros and embedded files stay packed, and so do these caches, which can be larger than the content. */
const IS_READ = /^(?!.*(?:pivotcache|calcchain|externallinks|customxml)).*\.(?:xml|rels)$/;

/** Names of parts are not case-sensitive, and some programs on Windows write them with backslashes. */
const keyOf = (name: string): string => decodeLeniently(name).replaceAll('\\', '/').toLowerCase();

/** fflate checks no CRC-32 and exports none, but it ends a gzip stream with one. */
function checksumOf(bytes: Uint8Array): number {
  const { buffer, byteOffset, length } = gzipSync(bytes, { level: 0, mtime: 0 });
  return new DataView(buffer).getUint32(byteOffset + length - 8, true);
}

export class Archive {
  readonly warnings = new Set<string>();
  readonly #label: string;
  readonly #parts = new Map<string, Uint8Array>();
  #spent = 0;

  constructor(bytes: Uint8Array, label: string) {
    this.#label = label;
    let unpacked = 0;
    // fflate unpacks no more of a part than the size that the archive states for it.
    const filter = ({ name, size, originalSize }: { name: string; size: number; originalSize: number }) =>
      IS_READ.test(keyOf(name)) && (unpacked += Math.max(size, originalSize)) <= LIMITS.unpackedBytes;
    const files = tryOr(() => unzipSync(bytes, { filter }), undefined);
    if (unpacked > LIMITS.unpackedBytes) throw this.#unpacksTooFar();
    if (!files) throw this.damaged('its zip archive is cut off or cannot be unpacked');
    const checksums = zipDirectory(bytes);
    for (const [name, content] of Object.entries(files)) {
      if (checksums.has(name) && checksums.get(name) !== checksumOf(content))
        throw this.damaged('a part of it does not match its checksum');
      this.#parts.set(keyOf(name), content);
    }
  }

  damaged(how: string): ExtractionError {
    return new ExtractionError('unconvertible', `The ${this.#label} is damaged: ${how}.`);
  }

  tooLarge(how: string): ExtractionError {
    return new ExtractionError('too-large', `The ${this.#label} is too large: ${how}.`);
  }

  #unpacksTooFar(): ExtractionError {
    return this.tooLarge(`its text unpacks to more than ${inMebibytes(LIMITS.unpackedBytes)}`);
  }

  /** Counts what is read, since a small file can name one part or one long text a million times. */
  spend(bytes: number): void {
    if ((this.#spent += bytes) > LIMITS.unpackedBytes) throw this.#unpacksTooFar();
  }

  has(path: string): boolean {
    return this.#parts.has(keyOf(path));
  }

  xml(path: string, takers?: Takers): Xml {
    const bytes = this.#parts.get(keyOf(path));
    if (!bytes) throw this.damaged('a part of it is missing');
    this.spend(bytes.length);
    const root = parseXml(legacyHookDecode(bytes, 'utf-8'), takers);
    if (root === 'too-large')
      throw this.tooLarge(`a part of it has more than ${count(LIMITS.xmlElements, 'XML element')}`);
    if (root === 'malformed') throw this.damaged('a part of it is not well-formed XML');
    return root;
  }
}

/** Leaves addresses as they are written, but for those that cannot be followed, such as scripts. */
const AS_WRITTEN = new Addresses(undefined);
export const linkAddress = (written: string): string | undefined =>
  written ? AS_WRITTEN.resolve(written)?.url : undefined;

/** One part of an archive. With an empty path it is the archive's root, which names the main part. */
export class Part {
  readonly archive: Archive;
  readonly path: string;
  readonly #relationships: Map<string | undefined, Xml>;

  constructor(archive: Archive, path = '') {
    [this.archive, this.path] = [archive, path];
    const list = path.replace(/[^/]*$/, '_rels/$&.rels');
    const relationships = archive.has(list) ? archive.xml(list).children : [];
    this.#relationships = new Map(relationships.map((one) => [one.attr('Id'), one]));
  }

  xml(takers?: Takers): Xml {
    return this.archive.xml(this.path, takers);
  }

  /** The part that a relationship's id leads to. */
  part(id: string | undefined): Part | undefined {
    const relationship = this.#relationships.get(id);
    if (!relationship || relationship.attr('TargetMode') === 'External') return undefined;
    const target = (relationship.attr('Target') ?? '').replaceAll('\\', '/');
    const path = tryOr(() => new URL(target, `http://archive.invalid/${this.path}`).pathname.slice(1), '');
    return new Part(this.archive, path);
  }

  /** The first related part of a type, such as `styles`, that the archive holds. */
  related(type: string): Part | undefined {
    const [id] = [...this.#relationships].find(([, one]) => one.attr('Type')?.endsWith(`/${type}`)) ?? [];
    const part = id === undefined ? undefined : this.part(id);
    return part && this.archive.has(part.path) ? part : undefined;
  }

  /** The content of `related`, or an empty element. */
  relatedXml(type: string, takers?: Takers): Xml {
    return this.related(type)?.xml(takers) ?? new Xml('');
  }

  /** The address outside the file that a relationship's id leads to. */
  link(id: string | undefined): string | undefined {
    const relationship = this.#relationships.get(id);
    return relationship?.attr('TargetMode') === 'External' ? linkAddress(relationship.attr('Target') ?? '') : undefined;
  }
}
