import type { PageIndex } from '../page-index.ts';
import { closest, contains, type Element, Holds, textOf } from '../tree/element.ts';
import { Trait } from '../tree/traits.ts';

const NOTE_ID = /^(?:user-content-)?(?:fn|ftn|foot|_footnotedef|cite_note|endnote)/i;
const MARKER = /^[[(]?\s*(?:(?:note )?(\d{1,4}|[a-z])|[*†‡]+)\s*[\])]?$/i;
const NOTE_BOX = /^(?:li|aside|div|p|dd|tr|table)$/;

/** Which links are footnote markers, and which elements are their notes. */
export class Footnotes {
  readonly markers = new Map<Element, Element>();
  readonly labels = new Map<Element, string>();
  readonly cited = new Set<Element>();
  readonly written = new Set<Element>();

  constructor(page: PageIndex) {
    const used = new Set<string>();
    for (const [link, { local }] of page.links) {
      if (!local || !link.length || link.length > 10) continue;
      const target = page.targets.get(local);
      const marker = target && target.offset > link.offset && MARKER.exec(textOf(link));
      const note = marker ? noteAt(target, local) : undefined;
      if (!marker || !note || contains(note, link) || closest(link, ({ tag }) => tag === 'pre' || tag === 'code', 3))
        continue;
      this.markers.set(link, note);
      if (this.labels.has(note)) continue;
      let label = marker[1] ?? String(used.size + 1);
      if (used.has(label)) label += `-${used.size}`;
      used.add(label);
      this.labels.set(note, label);
    }
  }

  /** Notes that the content cites but does not hold. */
  missing(): [note: Element, label: string][] {
    return [...this.cited].filter((note) => !this.written.has(note)).map((note) => [note, this.labels.get(note)!]);
  }
}

function noteAt(target: Element, id: string): Element | undefined {
  const isNote =
    NOTE_ID.test(id) ||
    closest(target, ({ traits, role }) => traits & Trait.footnote || /^doc-(?:foot|end)note/.test(role), 3);
  const note = isNote && closest(target, (outer) => NOTE_BOX.test(outer.tag) && outer.offset === target.offset, 2);
  return note && note.length > 4 && !(note.holds & Holds.heading) ? note : undefined;
}
