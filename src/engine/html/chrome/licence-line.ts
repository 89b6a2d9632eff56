import { LONGEST } from '../sizes.ts';
import { type Element, Holds, linksIn, neighbour, textOf } from '../tree/element.ts';

/** A logo, the terms and a link. */
const MOST_PARTS = 3;
const SAYS_EXCEPT =
  /^\W*(?:except (?:as|where)|unless)\b.{0,30}\b(?:otherwise|noted|stated)\b.{0,120}\b(?:licen[sc]ed|under .*licen[sc]e)/i;
const NAMES_LICENCE =
  /^\W*(?:©.{0,80})?(?:all |the |this )?(?:content|text|page|work|site|documentation)\b.{0,40} is (?:licen[sc]ed|available|released) under/i;

const isLicenceLink = (link: Element) =>
  link.attr('rel')?.includes('license') || link.attr('href')?.includes('creativecommons.org/licenses/');

/** The terms that a site prints under each page. A paragraph like the others, or one under a heading, is the author's. */
export function isLicenceLine(line: Element): boolean {
  if (line.holds & (Holds.heading | Holds.list) || line.prose >= LONGEST.notice || neighbour(line, -1)?.headingLevel)
    return false;
  if (line.tag !== 'p' && line.elements.length > MOST_PARTS) return false;
  if (SAYS_EXCEPT.test(textOf(line))) return true;
  if (!NAMES_LICENCE.test(textOf(line)) && (line.tag === 'p' || !linksIn(line).some(isLicenceLink))) return false;
  const isAlike = (other: Element) => other !== line && other.tag === line.tag && other.className === line.className;
  return line.tag !== 'p' || !line.parent!.elements.some(isAlike);
}
