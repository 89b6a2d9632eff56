/** `proceed` calls the browser's own function, with the page's arguments unless others are given. */
type Interceptor<Owner> = (proceed: (args?: unknown[]) => unknown, self: Owner, args: unknown[]) => unknown;

/** Puts `interceptor` in front of a method. It does nothing where this browser or this context lacks the method. */
export function intercept<Owner>(owner: Owner | undefined, method: keyof Owner, interceptor: Interceptor<Owner>): void {
  if (typeof owner?.[method] !== 'function') return;
  owner[method] = new Proxy(owner[method] as (...args: unknown[]) => unknown, {
    apply: (native, self: Owner, args) => interceptor((given = args) => Reflect.apply(native, self, given), self, args),
  }) as NonNullable<Owner>[keyof Owner];
}
