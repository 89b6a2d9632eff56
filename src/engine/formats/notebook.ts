import { mediaTypeOf } from '../base/media-type.ts';
import { fileNameOf } from '../url/web-url.ts';
import type { Format, Input } from './format.ts';

/** A page that shows a notebook, as GitHub's does, has the same ending. */
const isNamed = ({ url, contentType, kind }: Input): boolean =>
  kind?.kind === 'code' &&
  (/\.ipynb$/i.test(fileNameOf(url)) || mediaTypeOf(contentType) === 'application/x-ipynb+json');

/** A Jupyter notebook. */
export const notebookFormat: Format = {
  name: 'notebook',
  revision: 1,
  isManual: true,
  accepts: (input) => isNamed(input) || (/^\s*\{/.test(input.text ?? '') && /"nbformat"\s*:\s*\d/.test(input.text!)),
  async convert(input, options) {
    const [{ convertNotebook, damagedNotebook }, { writtenPages }] = [
      await import('../notebook/convert.ts'),
      await import('./verbatim.ts'),
    ];
    const page = convertNotebook(input.text!, input.url);
    if (!page && isNamed(input)) throw damagedNotebook();
    return page && writtenPages([page], 'notebook', options);
  },
};
