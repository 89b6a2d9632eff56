import { closest, find, textAfter } from '../tree/element.ts';
import { choicesOf, MOST_CHOICES } from './pickers.ts';
import { type Construct, emit } from './reader.ts';

/** A select box that a sentence goes on after, or that is all of a cell under a header, lists the values there are. */
export const shownChoices: Construct = (select, out, { page }) => {
  const line = select.parent!;
  const table = line.tag === 'td' && !line.length && closest(line, ({ tag }) => tag === 'table');
  const isText = table ? find(table, ({ tag }) => tag === 'th') : /^\s*\p{Ll}|^[.,;]/u.test(textAfter(select));
  const choices = isText ? choicesOf(select, page).filter(({ label }) => label) : [];
  return emit(
    out,
    choices.length > MOST_CHOICES ? [] : [choices.map(({ label }) => label).join(' / ')].filter(Boolean),
  );
};
