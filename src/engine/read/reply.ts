import { FetchError } from '../base/errors.ts';
import type { Loaded, LoaderKind } from '../load/loader.ts';
import type { ConvertedPage } from '../model/converted-page.ts';

/** A reply, and its conversion when it was a success. */
export interface PageReply {
  /** The address that was asked for. */
  asked: string;
  loaded: Loaded;
  loader: LoaderKind;
  page?: ConvertedPage;
  /** Why a page that needed rendering did not get it. */
  renderError?: FetchError;
}

const PLACEHOLDER_WORDS = 4;

/** False for an empty page, and for an app shell whose scripts did not run or brought nothing. */
export function hasContent({ page, loader }: PageReply): boolean {
  if (!page || page.strategy === 'none') return false;
  return !page.signals.needsRendering || (loader === 'render' && page.signals.words > PLACEHOLDER_WORDS);
}

export function whyEmpty({ page, loader, renderError }: PageReply): string {
  if (renderError) return `The page is built by scripts and could not be rendered. ${renderError.message}`;
  if (page?.signals.needsRendering && loader !== 'render')
    return 'The page is built by scripts, and rendering is switched off';
  return 'The page has no content';
}

export const httpError = ({ status, url }: Loaded): FetchError =>
  new FetchError('http', `HTTP ${status} from ${url}`, { status });

/** The page's text without the link targets, which differ with the address that it is served at. */
export const textOf = ({ markdown }: Pick<ConvertedPage, 'markdown'>): string =>
  markdown.replace(/\]\([^\s()]*\)/g, ']');
