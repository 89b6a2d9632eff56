import { UsageError } from '../../src/engine/base/errors.ts';

/** `auto` renders a page only when its static form is empty. */
export type RenderMode = 'auto' | 'never' | 'force';

const LOADER_OF = { auto: 'auto', never: 'fetch', force: 'render' } as const;

export function loaderSetting(render: RenderMode | boolean = 'auto'): 'auto' | 'fetch' | 'render' {
  if (typeof render === 'boolean') return render ? 'render' : 'fetch';
  if (!Object.hasOwn(LOADER_OF, render)) throw new UsageError('render: expected "auto", "never" or "force"');
  return LOADER_OF[render];
}
