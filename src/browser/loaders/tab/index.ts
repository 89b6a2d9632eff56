import type { Loader } from '../../../engine/load/loader.ts';
import { tabFetchLoader } from './fetch-loader.ts';
import { tabRenderLoader } from './render-loader.ts';
import { siteTabs } from './site-tabs.ts';
import { withBackgroundFallback } from './with-background-fallback.ts';

export { closeStrayTabs } from './own-tabs.ts';

/** The loaders that work through background tabs, in a Firefox container if one is named. None opens until used. */
export function tabLoaders(
  inBackground: Loader,
  cookieStoreId?: string,
): {
  tab: Loader;
  render: Loader;
  close(): Promise<void>;
} {
  const tabs = siteTabs(cookieStoreId);
  // The background cannot speak for a container.
  const tab = cookieStoreId ? tabFetchLoader(tabs) : withBackgroundFallback(tabFetchLoader(tabs), inBackground);
  const render = tabRenderLoader(tabs, tab);
  return {
    tab,
    render,
    async close() {
      await render.close();
      await tabs.closeAll();
    },
  };
}
