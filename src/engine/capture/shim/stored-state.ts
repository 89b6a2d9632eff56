// The site's storage is shared with the user's own tabs, which see each write at once. So a write that follows a click
// of Offprint's is not undone afterwards: it never gets there.
import { tryOr } from '../../base/try-or.ts';
import type { PageWindow } from '../live-page.ts';
import { intercept } from './intercept.ts';

type IsShielded = () => boolean;

const STORAGE_METHODS = ['getItem', 'setItem', 'removeItem', 'clear', 'key'] as const;

/** By the real storage, and by its stand-in. */
const STAND_INS = new WeakMap<object, { real: Storage; onCopy: Pick<Storage, (typeof STORAGE_METHODS)[number]> }>();

/** A storage that reads and writes a copy of the real one, once that is shielded. */
function standInFor(real: Storage, natives: Storage, isShielded: IsShielded): Storage {
  let copy: Map<string, string> | undefined;
  const items = () => (copy ??= new Map(Object.keys(real).map((key) => [key, natives.getItem.call(real, key)!])));
  const onCopy = {
    getItem: (key: string) => items().get(`${key}`) ?? null,
    setItem: (key: string, value: string) => void items().set(`${key}`, `${value}`),
    removeItem: (key: string) => void items().delete(`${key}`),
    clear: () => items().clear(),
    key: (index: number) => [...items().keys()][index] ?? null,
  };
  const isItem = (key: string | symbol): key is string =>
    isShielded() && typeof key === 'string' && !(key in Object.getPrototypeOf(real));
  // A page may also write `localStorage.theme = 'dark'`, which passes no method.
  const standIn = new Proxy(real, {
    get(_, key) {
      if (key === 'length' && isShielded()) return items().size;
      return isItem(key) ? items().get(key) : Reflect.get(real, key);
    },
    set: (_, key, value) => (isItem(key) ? !!items().set(key, `${value}`) : Reflect.set(real, key, value)),
    deleteProperty: (_, key) => (isItem(key) ? items().delete(key) || true : Reflect.deleteProperty(real, key)),
  });
  STAND_INS.set(standIn, { real, onCopy }).set(real, { real, onCopy });
  return standIn;
}

function shieldWebStorage(window: PageWindow, isShielded: IsShielded): void {
  const { prototype } = window.Storage;
  const natives = Object.fromEntries(STORAGE_METHODS.map((name) => [name, prototype[name]])) as unknown as Storage;
  for (const name of ['localStorage', 'sessionStorage'] as const) {
    // A sandboxed frame has no storage.
    const standIn = tryOr(() => standInFor(window[name], natives, isShielded), undefined);
    if (standIn) Object.defineProperty(window, name, { get: () => standIn, configurable: true, enumerable: true });
  }
  for (const name of STORAGE_METHODS) {
    intercept(prototype, name, (proceed, storage, args) => {
      const known = STAND_INS.get(storage);
      return known ? Reflect.apply((isShielded() ? known.onCopy : natives)[name], known.real, args) : proceed();
    });
  }
  // Only a real storage is accepted here.
  window.StorageEvent = new Proxy(window.StorageEvent, {
    construct: (native, [type, init]: [string, StorageEventInit?]) =>
      new native(type, { ...init, storageArea: init?.storageArea && STAND_INS.get(init.storageArea)?.real }),
  });
}

function shieldCookies(window: PageWindow, isShielded: IsShielded): void {
  const { prototype } = window.Document;
  const { get, set } = Object.getOwnPropertyDescriptor(prototype, 'cookie')!;
  const nameOf = (pair: string) => pair.split('=')[0]!.trim();
  const written = new Map<string, string>();
  Object.defineProperty(prototype, 'cookie', {
    get(this: Document): string {
      const real = get!.call(this) as string;
      if (!written.size) return real;
      return [...real.split('; ').filter((pair) => pair && !written.has(nameOf(pair))), ...written.values()].join('; ');
    },
    set(this: Document, cookie: unknown) {
      if (isShielded()) written.set(nameOf(`${cookie}`), `${cookie}`.split(';')[0]!.trim());
      else set!.call(this, cookie);
    },
  });
}

/** Returns a function after which nothing that the page stores reaches the browser's storage. */
export function shieldStoredState(window: PageWindow): () => void {
  let isShielded = false;
  shieldWebStorage(window, () => isShielded);
  shieldCookies(window, () => isShielded);

  function replace<Owner>(owner: Owner | undefined, methods: (keyof Owner)[], instead: (self: Owner) => unknown): void {
    for (const method of methods) intercept(owner, method, (proceed, self) => (isShielded ? instead(self) : proceed()));
  }
  const done = () => window.Promise.resolve();
  replace(window.CookieStore?.prototype, ['set', 'delete'], done);
  replace(window.Cache?.prototype, ['put', 'add', 'addAll', 'delete'], done);
  replace(window.CacheStorage?.prototype, ['delete'], done);
  // A read in place of the write gives the page the success that it may wait for.
  replace(window.IDBObjectStore.prototype, ['put', 'add', 'delete', 'clear'], (store) => store.count());
  replace(window.IDBCursor.prototype, ['update', 'delete'], ({ source }) => source.count());
  replace(window.IDBFactory.prototype, ['deleteDatabase'], () => new window.EventTarget());
  return () => void (isShielded = true);
}
