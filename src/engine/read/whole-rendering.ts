import { FetchError } from '../base/errors.ts';
import type { Loaded } from '../load/loader.ts';
import type { FailedRequest } from '../model/rendering.ts';
import type { PageReply } from './reply.ts';
import { folderOf, isAbsent, isWalled, pathOf, requestShapesOf, whyPartIsMissing } from './request-shapes.ts';

const MOST_LOADS = 3;
/** So many addresses in one folder that fail for good are one request, with the page's title or the like in it. */
const STEADY_ADDRESSES = 3;

/** Loads a page again while its own requests fail, and learns which of them bring text and which always fail. */
export class WholeRendering {
  private readonly bringsText = new Set<string>();
  /** By folder, the paths that a second load did not mend. */
  private readonly steady = new Map<string, Set<string>>();

  /** `lost` is a request that still fails, though its like has brought text. */
  async load(render: () => Promise<Loaded>): Promise<{ loaded: Loaded; lost?: FailedRequest }> {
    for (let loads = 1, before: FailedRequest[] = []; ; loads++) {
      const loaded = await render();
      const { failed = [], broughtText = [] } = requestShapesOf(loaded) ?? {};
      for (const shape of broughtText) this.bringsText.add(shape);
      for (const one of failed) if (before.some((other) => folderOf(other) === folderOf(one))) this.noteSteady(one);
      const lost = failed.find((one) => this.bringsText.has(one.shape) && !isAbsent(one));
      if (loads === MOST_LOADS || (!lost && failed.every((one) => this.isSteady(one)))) return { loaded, lost };
      before = failed;
    }
  }

  private noteSteady(failure: FailedRequest): void {
    const folder = folderOf(failure);
    this.steady.set(folder, (this.steady.get(folder) ?? new Set<string>()).add(pathOf(failure)));
  }

  private isSteady(failure: FailedRequest): boolean {
    const paths = this.steady.get(folderOf(failure));
    return !!paths && (paths.has(pathOf(failure)) || paths.size >= STEADY_ADDRESSES);
  }
}

/** A page whose data is behind a wall is walled itself. Half a page says nothing of the site, so a probe fails. */
export function withLostRequest(reply: PageReply, lostRequest?: FailedRequest, isProbe?: boolean): PageReply {
  if (!lostRequest) return reply;
  const { asked, loader, loaded } = reply;
  const status = lostRequest.status === 403 ? 403 : 401;
  if (isWalled(lostRequest)) return { asked, loader, loaded: { ...loaded, status }, lostRequest };
  if (isProbe) throw new FetchError('http', whyPartIsMissing(lostRequest));
  return { ...reply, lostRequest };
}
