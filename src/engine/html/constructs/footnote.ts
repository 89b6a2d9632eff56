import { closest, type Element, findAll, textOf } from '../tree/element.ts';
import { tidy } from './inline-flow.ts';
import { type Construct, emit, type Reader } from './reader.ts';

/** A note's own number and its links back to the text are what the Markdown syntax stands for. */
function takeFurniture(note: Element, reader: Reader): void {
  const leadsBack = (link: Element): boolean => {
    const target = reader.page.targets.get(reader.page.links.get(link)?.local ?? '');
    return (
      link.tag === 'a' &&
      link.length < 12 &&
      !reader.footnotes.markers.has(link) &&
      (/back/.test(link.className + link.role) ||
        (!!target && target.offset < note.offset && !/\p{L}{2}/u.test(textOf(link))))
    );
  };
  for (const link of findAll(note, leadsBack)) {
    const isOnlyMarks = (outer: Element | undefined) =>
      outer && outer !== note && outer.prose < 12 + outer.links && !/[\p{L}\p{N}]{2}/u.test(textOf(outer, leadsBack));
    reader.taken.add(closest(link, (outer) => !isOnlyMarks(outer.parent))!);
  }
  const number = findAll(note, (inner) => inner.offset === note.offset && inner.length > 0 && inner.length < 7)[0];
  if (number && textOf(number).replace(/\W/g, '') === reader.footnotes.labels.get(note)) reader.taken.add(number);
}

export const footnote: Construct = (element, out, reader) => {
  const { markers, labels, cited, written } = reader.footnotes;
  if (!labels.size) return false;
  const note = markers.get(element);
  if (note) {
    if (!cited.has(note)) takeFurniture(note, reader);
    cited.add(note);
    return emit(out, [{ type: 'footnote-marker', label: labels.get(note)! }]);
  }
  if (!cited.has(element)) return false;
  written.add(element);
  const children = reader.blocks(element);
  const first = children[0];
  if (first?.type === 'paragraph' && typeof first.children[0] === 'string')
    first.children = tidy([first.children[0].replace(/^[.:] /, ''), ...first.children.slice(1)]);
  return emit(out, [{ type: 'footnote', label: labels.get(element)!, children }]);
};
