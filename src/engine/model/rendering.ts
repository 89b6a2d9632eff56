// What running a page shows, besides its HTML.
import * as z from 'zod';
import type { PageLink } from './converted-page.ts';
import { marker, texts } from './fields.ts';

/** What came of pressing the controls in a page's menus. */
export interface OpenedMenu {
  /** All the links of the menus, if any were behind a control. */
  links: PageLink[];
  /** The labels of the groups that could not be opened. */
  closedGroups: string[];
}

/** What came of the requests that a page's own scripts made. */
export interface OwnRequests {
  /** `status` is 0 where no whole reply came, and below 400 where a web page came in place of the data. */
  failed: { url: string; status: number; kind: 'read' | 'write' | 'script' }[];
  /** The addresses whose reply has text that the page shows. */
  broughtText: string[];
}

/** `isOwnData`: it asks the page's own site for something to read. */
const failedRequest = z.object({ shape: z.string(), status: z.number(), isOwnData: marker });

/** The same as it is stored, with each address reduced to a shape that the like requests of other pages share. */
export const requestShapes = z.object({
  failed: z.array(failedRequest),
  broughtText: texts,
  /** The page still shows a placeholder. */
  isWaiting: marker,
});

export type FailedRequest = z.output<typeof failedRequest>;
export type RequestShapes = z.output<typeof requestShapes>;
