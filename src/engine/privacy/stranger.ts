// Compares a page that was read with the user's login with what a stranger gets at the same address.
import { getOrCreate } from '../base/maps.ts';
import { phrasesIn, wordsIn } from '../markdown/words.ts';
import { pageKey, parametersIn } from '../url/identity.ts';
import { isToken } from '../url/secrets.ts';
import { siteOf } from '../url/site-of.ts';
import { lacksStartKeys } from '../url/start-keys.ts';
import { isSafeAddress } from '../url/unsafe-link.ts';
import { masking } from './placeholders.ts';
import type { Suspect } from './suspects.ts';
import { View } from './view.ts';

/** A short sentence has so many phrases. A greeting or a row of buttons has fewer. */
export const PHRASES_OF_A_PASSAGE = 4;
const WORDS_OF_A_PASSAGE = 5;
const LINK = /\[[^\]\n]*\]\([^\s)]*\)/g;
/**
 * The share of a page that a stranger may lack. Scripts break their text up at every piece of markup, so less of it is
 * found there. A request that is refused to a stranger explains a smaller gap.
 */
const MAY_LACK = { ofReply: 1 / 2, ofScripts: 1 / 2, afterRefusal: 1 / 4 };
/** How many of the requests of a page's scripts are repeated, and how many replies are kept for the next page. */
const MOST_REQUESTS = 30;

/** Gets an address without the login. Undefined for a refusal or a failure. */
export type AskAsStranger = (url: string) => Promise<View | undefined>;

/** A page as the user has it. */
export interface OwnPage {
  markdown: string;
  view: View;
  /** Given if its scripts have run. */
  requested?: string[];
}

export interface Comparison {
  /** A stranger lacks the page, or a passage of it. */
  isPrivate: boolean;
  /** The site tells the user from a stranger, if only in its menu. */
  knowsUser: boolean;
  shows(value: string): boolean;
  hasLink(url: string): boolean;
  /** Whether a stranger has the wording around a value, and so gets something else in its place. */
  hasLine(line: string): boolean;
}

export const NOTHING_SHOWN: Comparison = {
  ...{ isPrivate: true, knowsUser: true },
  ...{ shows: () => false, hasLink: () => false, hasLine: () => false },
};

export const ALL_SHOWN: Comparison = {
  ...{ isPrivate: false, knowsUser: false },
  ...{ shows: () => true, hasLink: () => true, hasLine: () => true },
};

const differInWords = (a: View, b: View): boolean => [...a.phrases].some((phrase) => !b.phrases.has(phrase));

export class Stranger {
  private readonly resources = new Map<string, Promise<View | undefined>>();

  constructor(private readonly ask: AskAsStranger) {}

  /** `theirs` is a stranger's reply for the page, which `again` gets once more. It may be only a shell. */
  async compare(
    own: OwnPage,
    theirs: View,
    values: string[],
    again: () => Promise<View | undefined>,
  ): Promise<Comparison> {
    const views = [theirs];
    const has = (phrase: string) => views.some((view) => view.phrases.has(phrase));
    const shows = (value: string) => views.some((view) => view.shows(value));
    // What the conversion has added is in neither reply, and a key is no passage.
    const markdown = masking(values)(own.markdown);
    const written = [...phrasesIn(markdown)].filter((phrase) => own.view.phrases.has(phrase));
    const phrases = written.length ? written : [...own.view.phrases];
    const lacking = () => phrases.filter((phrase) => !has(phrase)).length;
    const isScripted = !!own.requested && (lacking() >= PHRASES_OF_A_PASSAGE || !values.every(shows));
    const replies = isScripted ? await this.repeated(own.requested!, own.view.url) : [];
    views.push(...replies.filter((view) => !!view));
    const wasRefused = replies.includes(undefined);
    const mayLack = MAY_LACK[wasRefused ? 'afterRefusal' : isScripted ? 'ofScripts' : 'ofReply'] * phrases.length;
    // A page may show another tip or other related articles at each request, whoever asks.
    let second: Promise<View | undefined> | undefined;
    const isSteady = async () => !differInWords((await (second ??= again())) ?? theirs, theirs);
    // The cells of a table and the lines of a command are too short to make phrases.
    const ownWords = [...new Set(wordsIn(markdown.replace(LINK, '')))].filter(
      (word) => own.view.words.has(word) && !theirs.words.has(word),
    );
    const lacksPassage =
      !isScripted &&
      (lacking() >= PHRASES_OF_A_PASSAGE ||
        ownWords.filter((word) => /\p{L}/u.test(word)).length >= WORDS_OF_A_PASSAGE);
    const isPrivate = lacking() > mayLack || (lacksPassage && (await isSteady()));
    const hasMore = !own.requested && differInWords(own.view, theirs);
    // A script may put a link together from parts. It has the same parts for everyone, unless it was refused some.
    const buildsLink = (url: string) => (!isPrivate && !wasRefused) || shows(new URL(url).pathname.replace(/\/$/, ''));
    return {
      isPrivate,
      knowsUser: isPrivate || wasRefused || (hasMore && (await isSteady())),
      shows,
      hasLink: (url) => theirs.links.has(pageKey(url)) || (isScripted && buildsLink(url)),
      hasLine(line) {
        const wording = [...phrasesIn(line)].filter((phrase) => phrase.includes(' '));
        return wording.filter(has).length * 2 > wording.length;
      },
    };
  }

  /** An address with a token in it would open for anyone who has it, and so tells nothing. */
  private repeated(requested: string[], pageUrl: string): Promise<(View | undefined)[]> {
    const isOpen = (url: string) => isSafeAddress(url) && !parametersIn(url).some(isToken) && !lacksStartKeys(url);
    const own = requested.filter((url) => siteOf(url) === siteOf(pageUrl)).slice(0, MOST_REQUESTS);
    const replies = own.map(async (url) =>
      isOpen(url) ? getOrCreate(this.resources, url, () => this.ask(url)) : undefined,
    );
    for (const url of this.resources.keys())
      if (this.resources.size > MOST_REQUESTS && !own.includes(url)) this.resources.delete(url);
    return Promise.all(replies);
  }
}

/** Whether the comparison shows a value to be the user's own. On a private page it shows that of few. */
export const isPersonal = ({ value, line }: Suspect, { isPrivate, shows, hasLine }: Comparison): boolean =>
  !shows(value) && (!isPrivate || hasLine(line));
