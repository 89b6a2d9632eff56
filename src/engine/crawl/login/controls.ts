// A link may act in the user's name whatever it is called, and a page may be called like an action. What a stranger
// is shown tells them apart.
import { getOrCreate, groupBy } from '../../base/maps.ts';
import type { PageLink } from '../../model/converted-page.ts';
import type { Comparison } from '../../privacy/stranger.ts';
import { nameOfParameter, pageKey, parametersIn } from '../../url/identity.ts';
import { isToken, mayBeKey, mayBeSession } from '../../url/secrets.ts';
import { lacksStartKeys } from '../../url/start-keys.ts';
import { riskOfLink } from '../../url/unsafe-link.ts';

/** A parameter that has so many values in the links of one page chooses a page. */
const VALUES_OF_A_SELECTOR = 3;

export interface LinkingPage {
  /** As it was requested. */
  url: string;
  scope: string;
  isStart: boolean;
  /** Its links within the section. */
  links: PageLink[];
  compare(): Promise<Comparison>;
}

/** Makes the test for a link with a token. A site that signs every link, or keeps its session in them, has none such. */
function tokenTest({ url, isStart, links }: LinkingPage): (link: PageLink) => boolean {
  const byName = groupBy(
    links.flatMap((link) => parametersIn(link.url)),
    nameOfParameter,
  );
  const own = new Set(parametersIn(url).map(nameOfParameter));
  function isUsual(pair: string, _at: number, all: string[]): boolean {
    const same = byName.get(nameOfParameter(pair))!;
    // Beside a record's number it signs a call, as in `?job=7&sig=…`.
    const choosesPage = all.length === 1 && !mayBeKey(pair) && new Set(same).size >= VALUES_OF_A_SELECTOR;
    const isSession = mayBeSession(pair) && new Set(same).size === 1;
    return own.has(nameOfParameter(pair)) || isSession || choosesPage || (isStart && same.length * 2 > links.length);
  }
  return (link) =>
    parametersIn(link.url).some((pair, ...rest) => isToken(pair) && !lacksStartKeys(pair) && !isUsual(pair, ...rest));
}

/** Every page of a wiki has the same buttons, such as "History", each with an address of its own. */
const kindOf = ({ text, url }: PageLink): string => `${text || url} ${parametersIn(url).map(nameOfParameter).join()}`;

export class Controls {
  /** By kind, for the controls that a stranger has been seen to have: whether they open for a stranger. */
  private readonly shared = new Map<string, Promise<boolean>>();
  private readonly opened = new Map<string, Promise<boolean>>();

  constructor(
    private readonly opensForStranger: (url: string, from: string) => Promise<boolean>,
    private readonly isStored: (key: string) => boolean,
  ) {}

  /** The links in doubt, each with what it has proved to be. */
  async judged(page: LinkingPage): Promise<Map<PageLink, PageLink>> {
    const carriesToken = tokenTest(page);
    const judged = new Map<PageLink, PageLink>();
    for (const link of page.links) {
      const risk = riskOfLink(link, { from: page.url, scope: page.scope });
      if (risk === 'verb' && !link.control && (await this.isPage(link, page)))
        judged.set(link, { ...link, proved: 'page' });
      if (risk) continue;
      if (carriesToken(link) && !(await page.compare()).hasLink(link.url)) judged.set(link, { ...link, acts: true });
      else if (link.control && !(await this.isHarmless(link, page))) judged.set(link, { ...link, proved: 'control' });
    }
    return judged;
  }

  private async isPage({ url }: PageLink, page: LinkingPage): Promise<boolean> {
    const key = pageKey(url);
    if (this.isStored(key)) return true;
    if (!this.opened.has(key) && !(await page.compare()).hasLink(url)) return false;
    return getOrCreate(this.opened, key, () => this.opensForStranger(url, page.url));
  }

  /** A site may show a button to all, and ask for the login only when it is pressed. */
  private async isHarmless(link: PageLink, page: LinkingPage): Promise<boolean> {
    if (this.isStored(pageKey(link.url))) return true;
    const kind = kindOf(link);
    if (!this.shared.has(kind) && !(await page.compare()).hasLink(link.url)) return false;
    return getOrCreate(this.shared, kind, () => this.opensForStranger(link.url, page.url));
  }
}
