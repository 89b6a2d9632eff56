export interface ConvertOptions {
  /** The page's final address. Without one, relative links stay as written. */
  url?: string;
  /** CSS selector of the content. When nothing matches, the content is found as usual and the page is warned. */
  selector?: string;
  /** False keeps each link's text and drops its address. Images stay. */
  includeLinks?: boolean;
  /** False switches the generator profiles off. */
  profiles?: boolean;
  /** Converts the content as found, with no chrome dropped. */
  raw?: boolean;
  /** Fills `removals`. */
  trace?: boolean;
  /** Refuses the formats that a crawl takes only when asked. */
  skipsOptional?: boolean;
  /** A binary file is stored beside its page, and gives a page even when its text cannot be read. */
  keepsOriginal?: boolean;
  /** Gives one page, however long the file is. */
  isWhole?: boolean;
  /** The files that an earlier attempt asked for with `needs`, by address. A text says why one is missing. */
  linked?: Record<string, Resource | string>;
  /** The text of linked style sheets, by address. A page is styled by those of them that it links to. */
  sheets?: Record<string, string>;
  /** The folder or the address that holds pdf.js's character maps. */
  characterMaps?: string;
  /** For a file of a repository. It gives a page even when it has no text, titled by this path if it has no title. */
  filePath?: string;
  /** The address of a repository's root, with no final slash. A Markdown link that begins with one slash starts there. */
  rootUrl?: string;
  /** For what a wiki's source gives: a whole page of that program, or a fragment that is all content. */
  wiki?: { profile: string; title?: string };
  /** Fills `credentials`. */
  findsSecrets?: boolean;
  /** Fills `digest` and `bodySha256`, which spares the crawl's own thread that work. */
  digests?: boolean;
}

/** A response body and what its server said about it. */
export interface Resource {
  bytes: Uint8Array;
  /** The whole Content-Type header; empty when there was none. */
  contentType: string;
}

export interface PageLink {
  /** Absolute http(s) address, with its fragment. */
  url: string;
  /** The visible text, else the accessible name; at most 100 characters. */
  text: string;
  kind: 'content' | 'navigation' | 'frame';
  /** The markup says that following it does more than read: `data-method`, `data-confirm`, `hx-delete` and the like. */
  acts?: true;
  /** It is marked `nofollow`, or is drawn as a button wherever the page has it. */
  control?: 'button' | 'nofollow';
  /** What a stranger's view of the page has shown it to be. */
  proved?: 'page' | 'control';
  /** It is what the page's own search form would ask for. */
  searches?: true;
}

/** How the content of an HTML page was found. With `none` nothing was, and `markdown` is empty. */
const HTML_STRATEGIES = ['selector', 'landmarks', 'density', 'readability', 'json-ld', 'body', 'none'] as const;

/** One of those, or a generator's profile; `verbatim` for text that was passed through; or the name of a format. */
export type Strategy = (typeof HTML_STRATEGIES)[number] | `profile:${string}` | (string & {});

/** Whether a page was given as a file. No script adds to such a page, and it is no wall or view. */
export const isFile = ({ strategy }: { strategy: Strategy }): boolean =>
  !strategy.startsWith('profile:') && !HTML_STRATEGIES.some((name) => name === strategy);

/** One of the pages of a file, as a format writes it. */
export interface WrittenPage {
  /** Empty for the first. A link to a page of the same file is `#/<name>`. */
  name: string;
  /** It is there for the other pages that link to it, as a schema is. */
  isShared?: true;
  title: string;
  markdown: string;
  warnings: string[];
}

/** In the warning about a needed file that could not be had. */
export const NOT_FOLLOWED = 'was not followed';

/** A warning of `page` about a needed file that its `stored` version still had. A manifest keeps only the wording. */
export function newlyUnfollowed(page: { warnings: string[] } | undefined, stored: { warnings: string[] }) {
  const isKnown = (warning: string) => stored.warnings.some((old) => old.startsWith(warning.split(NOT_FOLLOWED)[0]!));
  return page?.warnings.find((warning) => warning.includes(NOT_FOLLOWED) && !isKnown(warning));
}

/** A file that a conversion cannot do without. */
export interface Need {
  url: string;
  /** The API description that refers to it. Without one, the page itself would load it. */
  namedIn?: string;
}

/** The style sheets that a page was converted with, and a hash of their text. */
export interface Styles {
  urls: string[];
  hash: string;
}

/** A place in the content that a script may be meant to fill. */
export interface Placeholder {
  /** Equal for the same box on other pages. */
  kind: string;
  /** It says that it waits, or a script names it. Otherwise it is only an empty or a short box. */
  isEvident: boolean;
}

/** What a crawl needs in order to tell a page from a shell, a wall or a stub. */
export interface PageSignals {
  /** The content is missing or a placeholder, and scripts, custom elements or frames may supply it. */
  needsRendering: boolean;
  /** It has no script and no frame, so a browser would show no more of it. */
  isStatic?: boolean;
  /** A password input is somewhere on the page, outside code samples. */
  passwordField: boolean;
  /** Outside the navigation there is a form or button other than search, copy and theme controls. */
  form: boolean;
  codeBlocks: number;
  /** Tabs and accordions in the content whose panels are not in the HTML. */
  emptyPanels: number;
  placeholders?: Placeholder[];
  /** Words in the content, counted up to about a thousand. A script without spaces counts two characters as a word. */
  words: number;
  /** Absolute target of a meta refresh to another page, or of a stub whose only job is a script redirect. */
  redirect?: string;
  canonical?: string;
  /** What the document's title says besides the page's own, which is usually the manual's name and version. */
  siteName?: string;
  /** The `lang` of the document. */
  language?: string;
}

/** The keys of a page's record that follow from its title and Markdown alone. */
export interface Digest {
  contentSha256: string;
  textHash: string;
  linkedFragments: Record<string, string[]>;
}

export interface ConvertedPage {
  /** Plain text on one line; empty when the page has none. */
  title: string;
  /**
   * The body: one H1, no frontmatter, one final newline. Links and images are inline and absolute, except that
   * a link within the page is `#slug`.
   */
  markdown: string;
  tokens: number;
  strategy: Strategy;
  warnings: string[];
  /** Each distinct address on the whole page, navigation and frames included, in document order. */
  links: PageLink[];
  /** From a fragment of the original page to the slug of its heading, where the two differ. */
  anchors: Record<string, string>;
  /** The line of `markdown` that each other fragment leads to. A block of code can hold no anchor: 7.5 is above line 8. */
  places?: Record<string, number>;
  signals: PageSignals;
  /** With `trace`: what was dropped and why. */
  removals: { what: string; why: string }[];
  /** One line of plain text on what it is about, where its author has given one. */
  description?: string;
  /** It has no text of its own, and shows that of the document at this path. */
  standsFor?: string;
  /** The format and its revision. */
  convertedBy?: string;
  /** What secretlint takes for live credentials in it and in its parts. */
  credentials?: string[];
  /** The lines of `markdown` in which a placeholder stands for a secret. */
  masked?: number[];
  /** Whoever changes `markdown` must drop it, as `withMarkdown` does. */
  digest?: Digest;
  /** The hash of the response that it was converted from. */
  bodySha256?: string;
  /** The file itself is stored too, as an asset of this type. */
  originalType?: string;
  /** The further pages that the same file gave. Each is stored under the address `<url>#/<name>`. */
  parts?: (ConvertedPage & Pick<WrittenPage, 'name' | 'isShared'>)[];
  /** The page is not ready. Load these, and convert it again with them as `linked`. */
  needs?: Need[];
  /** Where it was made from further files, their addresses and a hash of them all. */
  linkedUrls?: string[];
  linkedHash?: string;
  /** The style sheets on its own site that it links to, whether or not they were given. */
  sheets?: string[];
  styles?: Styles;
}

export const withMarkdown = <Page extends { markdown: string }>(page: Page, markdown: string): Page =>
  markdown === page.markdown ? page : { ...page, markdown, digest: undefined };

/** Converts in place, or in other threads. */
export interface Converter {
  convert(resource: Resource, options: ConvertOptions): Promise<ConvertedPage>;
  /** Ends its idle threads, which gives their memory back. A later page starts one anew. */
  rest?(): void;
}
