// A page's own requests, in a form that can be compared with those of other pages.
import type { Loaded } from '../load/loader.ts';
import type { PageRecord } from '../model/page.ts';
import type { FailedRequest, RequestShapes } from '../model/rendering.ts';
import { segmentsOf } from '../url/identity.ts';
import { siteOf } from '../url/site-of.ts';
import { decodeLeniently } from '../url/web-url.ts';
import { isEvidentlyWaiting, type PageReply } from './reply.ts';

/** A longer part of an address is an id or a key, even without a digit. */
const LONGEST_NAME = 24;

/** `/api/install/2` on the page `/docs/install` gives `/api/{page}/{id}`, as `/api/upgrade/7` does on its own page. */
function shapeOf(address: string, pageUrl: string): string {
  const withoutEnding = (name: string) => name.replace(/\.[a-z]+$/i, '');
  const ownNames = new Set(segmentsOf(pageUrl).map(withoutEnding));
  const { host, pathname, search } = new URL(address);
  const shape = decodeLeniently(pathname + search).replace(/[^/?&=]+/g, (part) => {
    const name = withoutEnding(part);
    const blank = ownNames.has(name) ? '{page}' : /\d/.test(name) || name.length > LONGEST_NAME ? '{id}' : name;
    return blank + part.slice(name.length);
  });
  return host + shape.replace(/\{page\}(\/\{page\})+/g, '{page}');
}

export const pathOf = ({ shape }: FailedRequest): string => shape.split('?')[0]!;

export const folderOf = (failure: FailedRequest): string => pathOf(failure).replace(/[^/]*$/, '');

/** The site says that there is no such thing, as it does when a page looks for an optional file. */
export const isAbsent = ({ status }: { status: number }): boolean => status === 404 || status === 410;

/** A web page in place of data is what a redirect to the sign-in ends in. */
export const isWalled = ({ status }: FailedRequest): boolean =>
  status === 401 || status === 403 || (status > 0 && status < 400);

export function requestShapesOf({ ownRequests, url }: Loaded): RequestShapes | undefined {
  if (!ownRequests?.failed.length && !ownRequests?.broughtText.length) return undefined;
  const failed = ownRequests.failed.map(({ url: address, status, kind }): FailedRequest => {
    // A script that gets no reply at all is what an ad blocker leaves.
    const isData = status >= 400 ? kind !== 'write' : status === 0 && kind === 'read';
    const isOwnData = isData && !isAbsent({ status }) && siteOf(address) === siteOf(url);
    return { shape: shapeOf(address, url), status, isOwnData: isOwnData || undefined };
  });
  return { failed, broughtText: [...new Set(ownRequests.broughtText.map((address) => shapeOf(address, url)))] };
}

export const failedDataRequestOf = (loaded: Loaded): FailedRequest | undefined =>
  requestShapesOf(loaded)?.failed.find(({ isOwnData }) => isOwnData);

/** What a page's record keeps of its rendering. */
export function renderingFields({ loaded, page }: PageReply): Pick<PageRecord, 'closedGroups' | 'requests'> {
  const [shapes, closedGroups] = [requestShapesOf(loaded), loaded.menu?.closedGroups];
  const isWaiting = (page && isEvidentlyWaiting(page)) || undefined;
  return { ...(shapes && { requests: { ...shapes, isWaiting } }), ...(closedGroups?.length && { closedGroups }) };
}

export function whyPartIsMissing(failure: FailedRequest): string {
  const { status } = failure;
  const answer = status >= 400 ? `HTTP ${status}` : status ? 'a web page in place of its data' : 'no reply';
  return `Part of the page is missing: its request to ${pathOf(failure)} got ${answer}`;
}
