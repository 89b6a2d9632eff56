import { isProse } from '../gate/substance.ts';
import { LONGEST } from '../sizes.ts';
import { closest, type Element, findAll, textOf } from '../tree/element.ts';
import { isUndrawn } from '../tree/hidden-by.ts';
import { Trait } from '../tree/traits.ts';
import { oneLine } from './inline-flow.ts';
import { type Construct, emit } from './reader.ts';

/** A number, a dagger, a question mark or the "i" of information. An icon has no text at all. */
const MARK = /^[[(]?(?:\d{1,3}|[a-z?!ⓘℹ…*†‡]{0,1}|[*†‡.]+)\ufe0f?[\])]?$/iu;
const INLINE = /^(?:span|sup|a|button|abbr|small|label|\w+-.*)$/;

const popsUp = (part: Element) =>
  !(part.traits & Trait.unseen) &&
  (part.role === 'tooltip' ||
    part.role === 'note' ||
    part.traits & Trait.overlay ||
    isUndrawn(part) ||
    part.attr('popover') !== undefined);

/** A mark has a few signs at most, and then one long part. */
export const mayHoldNote = ({ length, children }: Element): boolean =>
  length > LONGEST.word &&
  length < LONGEST.box &&
  children.some(
    (part) => typeof part !== 'string' && part.length > LONGEST.word && length - part.length <= LONGEST.command,
  );

/** A note that pops up from inside its own mark, which stands in a sentence. It is put there in brackets. */
export const inlineNote: Construct = (mark, out, reader) => {
  if (!INLINE.test(mark.tag) || !mayHoldNote(mark) || popsUp(mark)) return false;
  const [note, other] = findAll(mark, (part) => part.length > LONGEST.mark && part.attributes.length && popsUp(part));
  if (!note || other || mark.length - note.length > LONGEST.command) return false;
  const shown = textOf(mark, (part) => part === note || !!(part.traits & Trait.unseen));
  const isNote = MARK.test(shown) && (/\d|[*†‡]/.test(shown) || isProse(textOf(note)));
  if (!isNote || note.traits & Trait.copy || !closest(mark.parent, (line) => line.length > mark.length, 1)?.hasOwnText)
    return false;
  return emit(out, [' (', ...oneLine(reader.blocks(note)), ')']);
};
