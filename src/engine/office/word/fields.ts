import { linkAddress } from '../archive.ts';

/** The address of a link to a bookmark, until the bookmark's heading is known. */
export const toBookmark = (name: string): string => `#${name}`;

/** Where a field's instruction, such as `HYPERLINK "https://example.com" \l "top"`, makes its text lead. */
export function linkOfField(instruction: string): string | undefined {
  const reference = /^\s*REF\s+(\S+).*\\h/is.exec(instruction)?.[1];
  if (reference) return toBookmark(reference);
  if (!/^\s*HYPERLINK\s/i.test(instruction)) return undefined;
  const place = /\\l\s+"([^"]*)"/.exec(instruction)?.[1];
  const [, quoted, bare] =
    /^\s*\w+\s+(?:"([^"]*)"|([^\s\\]\S*))/.exec(instruction.replace(/\\[lot]\s+"[^"]*"/g, '')) ?? [];
  return linkAddress((quoted ?? bare ?? '') + (place ? toBookmark(place) : ''));
}

/** The fields that are open. Each has an instruction and then the result that is shown, and may span paragraphs. */
export class Fields {
  readonly #open: { instruction: string; isShown: boolean; url?: string }[] = [];

  mark(type: string | undefined): void {
    const field = this.#open.at(-1);
    if (type === 'begin') this.#open.push({ instruction: '', isShown: false });
    else if (type === 'end') this.#open.pop();
    else if (field) {
      const outer = this.#open.at(-2);
      Object.assign(field, { isShown: outer?.isShown ?? true, url: linkOfField(field.instruction) ?? outer?.url });
    }
  }

  instruct(text: string): void {
    if (this.#open.length) this.#open.at(-1)!.instruction += text;
  }

  get hidesText(): boolean {
    return this.#open.at(-1)?.isShown === false;
  }

  get url(): string | undefined {
    return this.#open.at(-1)?.url;
  }
}
