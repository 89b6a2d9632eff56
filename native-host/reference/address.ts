import { localAddress } from '../../src/engine/url/local-address.ts';

/** Many manuals have a folder `api` of their own. */
export const REFERENCE_FOLDER = '_api';
export const REFERENCE_ADDRESS = localAddress(`${REFERENCE_FOLDER}/`);

export const isReferencePage = ({ sourceUrl }: { sourceUrl: string }): boolean =>
  sourceUrl.startsWith(REFERENCE_ADDRESS);

export const withoutReference = <Whole extends { pages: { sourceUrl: string }[] }>(whole: Whole): Whole => ({
  ...whole,
  pages: whole.pages.filter((page) => !isReferencePage(page)),
});
