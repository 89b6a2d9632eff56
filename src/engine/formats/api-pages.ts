import { convertHtml } from '../html/convert.ts';
import type { ConvertedPage, ConvertOptions, Need, WrittenPage } from '../model/converted-page.ts';
import { convertDescription, slugOf, titleOfApi } from '../openapi/convert.ts';
import { isDescription, parseData } from '../openapi/parse.ts';
import { blocks, heading, item, lines, link, plain, prose } from '../openapi/prose.ts';
import type { Linked } from '../openapi/references.ts';
import { type Node, nodeOf, textOf } from '../openapi/values.ts';
import { type Described, descriptionsBehind } from '../openapi/viewer.ts';
import { UNNAMED_FILE } from '../url/local-address.ts';
import { decodeText } from './decode.ts';
import type { Input } from './format.ts';
import { verbatimPage, writtenPages } from './verbatim.ts';

const linkedIn =
  ({ linked = {} }: ConvertOptions): Linked =>
  (url) => {
    const file = linked[url];
    return typeof file === 'object' ? { text: decodeText(file) } : file;
  };

const waitingFor = (needs: Need[]): ConvertedPage => ({ ...verbatimPage('', ''), needs });

function namedAfter(root: Node, page: ConvertedPage): ConvertedPage {
  const siteName = `${titleOfApi(root)} ${textOf(nodeOf(root['info'])['version'])}`.trim();
  return { ...page, signals: { ...page.signals, siteName } };
}

export function pagesOfDescription({ text, kind, url }: Input, options: ConvertOptions): ConvertedPage | undefined {
  let root: unknown;
  try {
    // A description that was copied from a chat still has its fence.
    root = parseData(text!.replace(/^\s*```\w*\s*\n([^]*)\n```\s*$/, '$1'));
  } catch (error) {
    // Prose may quote a description, and a repository may hold a template for one.
    const isData = /^(json|yaml)$/.test(kind?.kind === 'code' ? kind.language : '');
    const beginsAsOne = /^\s*(---\s+|\{\s*)?["']?(openapi|swagger)["']?\s*:/.test(text!) && kind?.kind !== 'markdown';
    if (!options.filePath && (isData || beginsAsOne)) throw error;
  }
  if (!isDescription(root)) return undefined;
  const { pages, needs } = convertDescription(root, url ?? UNNAMED_FILE, linkedIn(options));
  return needs.length ? waitingFor(needs) : namedAfter(root, writtenPages(pages, 'openapi', options));
}

/** Several descriptions get a folder each, and a first page that lists them. */
function pagesOfAll(found: Described[], title: string, linked: Linked): { pages: WrittenPage[]; needs: Need[] } {
  if (found.length === 1) return convertDescription(found[0]!.root, found[0]!.url, linked);
  const slugs = found.map(({ root }) => slugOf(titleOfApi(root)).toLowerCase());
  const folderOf = (at: number) => (slugs.indexOf(slugs[at]!) === at ? slugs[at]! : `${slugs[at]}-${at + 1}`);
  const all = found.map(({ root, url }, at) => convertDescription(root, url, linked, folderOf(at)));
  const entries = all.map(({ pages: [overview] }) => item(link(overview!.title, `#/${overview!.name}`)));
  const first = { name: '', title, markdown: `${blocks(heading(1, plain(title)), lines(entries))}\n`, warnings: [] };
  return { pages: [first, ...all.flatMap(({ pages }) => pages)], needs: all.flatMap(({ needs }) => needs) };
}

export function pagesOfViewer({ text, url }: Input, options: ConvertOptions): ConvertedPage | undefined {
  if (options.raw || options.selector || options.wiki) return undefined;
  const linked = linkedIn(options);
  const behind = descriptionsBehind(text!, url ?? UNNAMED_FILE, linked);
  if (behind.needs.length) return waitingFor(behind.needs);
  if (!behind.found.length) return undefined;
  const own = convertHtml(text!, options);
  const { pages, needs } = pagesOfAll(behind.found, own.title || 'APIs', linked);
  if (needs.length) return waitingFor(needs);
  const api = namedAfter(behind.found[0]!.root, writtenPages(pages, 'openapi', options));
  const links = [...own.links, ...api.links];
  // Redoc's static build has the description written out already.
  if (!own.markdown || own.signals.needsRendering || text!.includes('Redoc.hydrate(')) return { ...api, links };
  const markdown = `${own.markdown}\n${prose(api.markdown, 1)}\n`;
  const { title, anchors, places } = own;
  return { ...api, title, anchors, places, links, markdown, tokens: own.tokens + api.tokens };
}
