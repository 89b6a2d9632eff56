import { getOrCreate } from '../../base/maps.ts';
import { labelOf, tidy } from '../../html/constructs/inline-flow.ts';
import type { Block } from '../../markdown/content.ts';
import type { Part } from '../archive.ts';
import type { OfficeReader } from '../convert.ts';
import { readSlide, type Templates } from './slide.ts';

function notesOf(slide: Part): Block[] {
  const page = slide.related('notesSlide');
  const blocks = page ? readSlide(page, [undefined, undefined]).blocks : [];
  return blocks.length ? [{ type: 'quote', children: [...labelOf(['Speaker notes']), ...blocks] }] : [];
}

/** Each slide is a section. A title slide at the start gives the page its title. */
export const readPresentation: OfficeReader = (main, name) => {
  const known = new Map<string | undefined, Templates>();
  const listed = main.xml().child('sldIdLst')?.children ?? [];
  const blocks = listed.flatMap((entry, at): Block[] => {
    const part = main.part(entry.attr(':id'));
    if (!part) throw main.archive.damaged(`slide ${at + 1} is missing`);
    const layout = part.related('slideLayout');
    const templates = getOrCreate(known, layout?.path, (): Templates => [
      layout?.xml(),
      layout?.related('slideMaster')?.xml(),
    ]);
    const { title, blocks, isCover, isHidden } = readSlide(part, templates);
    const place = `Slide ${at + 1}${isHidden ? ' (hidden)' : ''}${title.length ? ': ' : ''}`;
    const heading: Block =
      !at && isCover && title.length
        ? { type: 'heading', level: 1, children: title }
        : { type: 'heading', level: 2, children: tidy([place, ...title]) };
    return [heading, ...blocks, ...notesOf(part)];
  });
  const [first] = blocks;
  return first?.type === 'heading' && first.level === 1
    ? blocks
    : [{ type: 'heading', level: 1, children: [name] }, ...blocks];
};
