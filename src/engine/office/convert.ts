import { collapse } from '../html/tree/element.ts';
import { type Block, textOfContent } from '../markdown/content.ts';
import { writeMarkdown } from '../markdown/write/write.ts';
import type { WrittenPage } from '../model/converted-page.ts';
import { Archive, Part } from './archive.ts';

/** Gives a file's content from its main part. The first heading is its title: its own, or else `name`. */
export type OfficeReader = (main: Part, name: string) => Block[];

export function convertOffice(
  bytes: Uint8Array,
  { label, fileName }: { label: string; fileName: string },
  read: OfficeReader,
): WrittenPage {
  const archive = new Archive(bytes, label);
  const main = new Part(archive).related('officeDocument');
  if (!main) throw archive.damaged('its main part is missing');
  const blocks = read(main, collapse(fileName).trim() || label[0]!.toUpperCase() + label.slice(1));
  if (blocks.length < 2) archive.warnings.add(`The ${label} has no text but its title. Pictures are not read.`);
  const title = textOfContent([blocks.find(({ type }) => type === 'heading')!]).trim();
  return { name: '', title, markdown: writeMarkdown(blocks), warnings: [...archive.warnings] };
}
