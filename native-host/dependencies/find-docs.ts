// Follows a package's leads until one gives its manual.
import { LOCAL_SOURCE } from '../../src/engine/sources/index.ts';
import type { FoundDocs, Installed, Lead } from './ecosystem.ts';
import type { Asker } from './guarded-load.ts';
import { inRepository } from './in-repository.ts';
import { inLlmsTxt, onDocsRs, onSite } from './on-site.ts';
import { judgeShipped } from './shipped.ts';

export function describeLead(lead: Lead, version: string): string {
  if (lead.kind === 'shipped')
    return `the files that it ships (${[...new Set(lead.within.map((path) => path.split('/')[0]))].join(', ')})`;
  if (lead.kind === 'repository' && !lead.manual) return `${lead.url} at the tag of ${version}`;
  return lead.kind === 'site' ? `${lead.url}, at ${version} if the site has it` : lead.url;
}

/** What is on disk, which may be nothing. `isEnough`: it is a manual, and no README that only stands in for one. */
export function docsOnDisk({ name, leads }: Installed, names: string[]): FoundDocs & { isEnough: boolean } {
  const lead = leads.find((one) => one.kind === 'shipped');
  const verdict = lead ? judgeShipped(lead, names) : 'none';
  return {
    settings: { source: { type: LOCAL_SOURCE, name, within: lead?.within ?? [] }, delayMs: 0 },
    exact: true,
    docs: verdict === 'covering' ? 'manual' : verdict,
    root: lead?.root,
    isEnough: verdict === 'manual',
  };
}

/**
 * `names` are those that a manual would use. Without a manual anywhere it gives a README, or nothing. An outage is thrown,
 * so that it never makes a worse lead the choice.
 */
export async function findDocs(installed: Installed, names: string[], asker: Asker): Promise<FoundDocs> {
  const onDisk = docsOnDisk(installed, names);
  function follow(lead: Lead) {
    if (lead.kind === 'shipped') return onDisk.isEnough ? onDisk : undefined;
    if (lead.kind === 'repository') return inRepository(lead, installed, names, asker.load);
    if (lead.kind === 'docs.rs') return onDocsRs(lead.url, asker.load);
    if (lead.kind === 'llms') return inLlmsTxt(lead.url, asker.load);
    // A README that covers the package is exact, and a homepage seldom is.
    return onDisk.docs === 'manual' ? onDisk : onSite(lead.url, installed.version, asker);
  }
  let lesser: FoundDocs | undefined;
  for (const lead of installed.leads) {
    const found = await follow(lead);
    if (found?.docs === 'manual') return found;
    lesser ??= found;
  }
  return onDisk.docs === 'none' ? (lesser ?? onDisk) : onDisk;
}
