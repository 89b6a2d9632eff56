import { memoize } from '../base/memoize.ts';

const ACTING =
  /^(?:data-(?:turbo-|ajax-)?(?:method|confirm)|(?:data-)?hx-(?:post|put|patch|delete|confirm)|up-(?:method|confirm)|ic-(?:post-to|delete-from))$/;

/** Whether a link's attributes say that following it does more than read. */
export const hasActingMarkup = (attributes: { name: string; value: string }[]): boolean =>
  attributes.some(
    ({ name, value }) =>
      (ACTING.test(name) && !/^get$/i.test(value)) ||
      (name === 'onclick' && /\bconfirm\s*\(|\.submit\s*\(/.test(value)),
  );

/** A class that is `btn` itself says more than one such as `MuiListItemButton-root`, or than a fill with a padding. */
export const buttonClassIn = memoize((names) => {
  if (/(?:^|\s)(?:btn|button)(?:\s|$)/i.test(names)) return 'sure';
  const isPaddedFill = /(?:^|\s)(?:bg-|border\b)/.test(names) && /(?:^|\s)p[xy]?-\d/.test(names);
  return isPaddedFill || /btn|button/i.test(names) ? 'likely' : '';
});
