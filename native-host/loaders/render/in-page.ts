// Bundled on its own and run in every document of the headless browser, before the page's scripts.
import { clockOf } from '../../../src/engine/base/clock.ts';
import { type PackedError, packError } from '../../../src/engine/base/errors.ts';
import { openMenus, renderPage, type Snapshot } from '../../../src/engine/capture/index.ts';
import type { MenuFindings } from '../../../src/engine/capture/menus/open-menus.ts';
import { installShim } from '../../../src/engine/capture/shim/index.ts';

export interface InPage {
  render(timeoutMs: number): Promise<{ snapshot: Snapshot } | { error: PackedError }>;
  openMenus(keys: string[], timeoutMs: number): Promise<MenuFindings>;
  noteShadowRoot(root: ShadowRoot): void;
}

declare global {
  var offprintInPage: InPage | undefined;
}

// Taken before the shim replaces them, or our own waiting would count as the page's.
const clock = clockOf({
  Date,
  setTimeout: window.setTimeout.bind(window),
  clearTimeout: window.clearTimeout.bind(window),
});
installShim(window);

const roots = new WeakMap<Element, ShadowRoot>();
Element.prototype.attachShadow = new Proxy(Element.prototype.attachShadow, {
  apply(native, host: Element, args) {
    const root = Reflect.apply(native, host, args) as ShadowRoot;
    roots.set(host, root);
    return root;
  },
});

const ROOTS = Symbol.for('offprint:shadow-roots');
type Holder = { [ROOTS]?: typeof roots };
Object.defineProperty(document, ROOTS, { value: roots });
const shadowRootOf = (host: Element) => host.shadowRoot ?? (host.ownerDocument as Holder)[ROOTS]?.get(host) ?? null;

const inPage: InPage = {
  render: (timeoutMs) =>
    renderPage(window, { shadowRootOf, clock, timeoutMs }).then(
      (snapshot) => ({ snapshot }),
      (error) => ({ error: packError(error) }),
    ),
  openMenus: (keys, timeoutMs) => openMenus(window, keys, { shadowRootOf, clock, timeoutMs }),
  noteShadowRoot: (root) => void roots.set(root.host, root),
};
Object.defineProperty(window, 'offprintInPage', { value: inPage });
