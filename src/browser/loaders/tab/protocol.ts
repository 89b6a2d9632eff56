// What the background and a tab that it opened say to each other. Each job has a port of its own: the background
// ends a job by closing the port, and a tab that navigates or is closed does the same.
import type { PackedError } from '../../../engine/base/errors.ts';
import type { Snapshot } from '../../../engine/capture/index.ts';
import type { MenuFindings } from '../../../engine/capture/menus/open-menus.ts';
import type { Loaded, LoadRequest } from '../../../engine/load/loader.ts';

/** Raise the number when a job changes its meaning: a tab with a script of another number does not answer. */
export const PORT_NAME = 'offprint-tab-1';

/** The background sends this often during a job, because the timers of a hidden tab fire once a second at best. */
export const TICK = 'tick';

export interface Jobs {
  /** Messages are JSON, so the body travels as base64. */
  fetch(request: Omit<LoadRequest, 'mayFollow'>): Omit<Loaded, 'bytes'> & { base64: string };
  /** Firefox holds a content script to the content security policy of the document. */
  mayFetch(nothing: null): boolean;
  /** Gives the tab a title that says what it is. */
  explain(nothing: null): null;
  /** Never answers: the port closes when the document is gone. */
  leave(url: string): never;
  render(options: Pick<LoadRequest, 'timeoutMs' | 'confinedTo'>): { snapshot: Snapshot; status: number };
  openMenus(options: Pick<LoadRequest, 'timeoutMs' | 'confinedTo'> & { keys: string[] }): MenuFindings;
}

export type Job = { [Name in keyof Jobs]: { name: Name; input: Parameters<Jobs[Name]>[0] } }[keyof Jobs];

export type Answer = { output: unknown } | { error: PackedError };
