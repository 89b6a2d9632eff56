import type { OwnRequests } from '../model/rendering.ts';
import { requestLogOf } from './ask-shim.ts';
import { type LivePage, type PageWindow, shownText } from './live-page.ts';
import { windowsOf } from './settle.ts';
import type { LoggedRequest } from './signals.ts';

export const hasFailed = ({ status, gotPage }: LoggedRequest): boolean =>
  status !== undefined && (status === 0 || status >= 400 || !!gotPage);

/** A frame or an `import()` that fails sends no event, but the browser's timings have its status. */
function failedInTimings({ performance }: PageWindow): OwnRequests['failed'] {
  return (performance.getEntriesByType('resource') as PerformanceResourceTiming[])
    .filter(({ initiatorType, responseStatus }) => /^(script|iframe)$/.test(initiatorType) && responseStatus >= 400)
    .map(({ name, responseStatus }) => ({ url: name, status: responseStatus, kind: 'script' }));
}

/** Which of the page's own requests failed, and which brought text. */
export function ownRequestsOf(page: LivePage): OwnRequests {
  const windows = windowsOf(page.window);
  const log = windows
    .flatMap((window) => requestLogOf(window) ?? [])
    .flatMap(({ kind, ...request }) => (kind === 'report' || kind === 'route' ? [] : { ...request, kind }))
    .filter(({ url }) => url.startsWith('http'));
  const text = log.length ? shownText(page, page.window.document.documentElement) : '';
  const failed = [
    ...log
      .filter((one) => hasFailed(one) && !one.isSuperseded)
      .map(({ url, status, kind }) => ({ url, status: status!, kind })),
    ...windows.flatMap(failedInTimings),
  ];
  return {
    failed: [...new Map(failed.map((failure) => [failure.url, failure])).values()],
    broughtText: log
      .filter((request) => !hasFailed(request) && request.phrases?.some((phrase) => text.includes(phrase)))
      .map(({ url }) => url),
  };
}
