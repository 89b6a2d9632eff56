import { findLinks } from '../../../markdown/scan/links.ts';
import { phrasesIn, shareIn } from '../../../markdown/words.ts';
import { type ConvertedPage, isFile } from '../../../model/converted-page.ts';
import { classifyWall } from '../../../read/login-wall.ts';
import { isFeed, isThin, type PageReply } from '../../../read/reply.ts';

/** `copy`: the page again, as for printing. `tool`: a form or a list about the page. */
export type Verdict = 'page' | 'copy' | 'tool';

export interface Sample {
  reply: PageReply;
  /** The Markdown of its parent page. */
  parentPage: string;
  /** Whether a link is to something numbered with the same parent, as a revision is. */
  isRevision(url: string): boolean;
}

const LEAST_OWN_PHRASES = 4;

const codeIn = (markdown: string): string[] =>
  [...markdown.matchAll(/^(`{3,}).*\n([^]*?)^\1$/gm)].map((match) => match[2]!);

function verdictOn({ reply, parentPage, isRevision }: Sample, page: ConvertedPage, others: Set<string>): Verdict {
  const [own, parentPages] = [phrasesIn(page.markdown), phrasesIn(parentPage)];
  // The same prose around other code is the page for another language. A page's source is one block of code.
  const hasOwnCode =
    !isFile(page) &&
    codeIn(page.markdown).some((code) => !parentPage.includes(code) && shareIn(parentPages, phrasesIn(code)) < 0.5);
  if (shareIn(parentPages, own) > 0.5 && shareIn(own, parentPages) > 0.3) return hasOwnCode ? 'page' : 'copy';
  if (findLinks(page.markdown).filter(({ url }) => isRevision(url)).length > 1) return 'tool';
  // A form's labels are the same for every page, but for that page's title.
  const title = new Set(page.title.toLowerCase().split(/[^\p{L}]+/u));
  const isNew = (phrase: string) =>
    !parentPages.has(phrase) && !others.has(phrase) && !phrase.split(' ').some((word) => title.has(word));
  return (page.signals.form || isThin(reply)) && [...own].filter(isNew).length < LEAST_OWN_PHRASES ? 'tool' : 'page';
}

/** What a few addresses of one pattern show it to be. They are all pages if one is, or if none could be read. */
export function verdictOnSamples(samples: Sample[]): Verdict {
  const verdicts = samples.flatMap((sample): Verdict | [] => {
    const { page, loaded } = sample.reply;
    if (classifyWall(sample.reply).sign || isFeed(loaded)) return 'tool';
    const others = new Set<string>();
    for (const { reply } of samples) if (reply !== sample.reply) phrasesIn(reply.page?.markdown ?? '', others);
    return page ? verdictOn(sample, page, others) : [];
  });
  return !verdicts.length || verdicts.includes('page') ? 'page' : verdicts.includes('tool') ? 'tool' : 'copy';
}
