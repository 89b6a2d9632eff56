import { count } from '../base/plural.ts';
import { type Entry, pageOf } from '../model/entry.ts';

const MOST_NAMED = 5;

/** Why a run is incomplete, if a menu had groups that could not be opened. Their pages were never seen. */
export function closedGroupsNotice(entries: Entry[]): string | undefined {
  const labels = [...new Set(entries.flatMap((entry) => pageOf(entry)?.closedGroups ?? []))].sort();
  if (!labels.length) return undefined;
  const named = labels.slice(0, MOST_NAMED).map((label) => `"${label}"`);
  const list = [...named, ...(labels.length > MOST_NAMED ? ['…'] : [])].join(', ');
  return `Incomplete: ${count(labels.length, 'group')} of the site's menu could not be opened (${list}), so pages may be missing. Nothing was removed. To add them, open the menu in your own tab and press Update in the extension's popup.`;
}
