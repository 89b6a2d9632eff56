// From a PDF's bytes to positioned text. Nothing is drawn, and the sandbox that would run its scripts is not loaded.
import type { PDFDocumentProxy, PDFPageProxy } from 'pdfjs-dist';
import { toText } from '../base/bytes.ts';
import { ExtractionError, messageOf } from '../base/errors.ts';
import { LIMITS } from '../base/limits.ts';
import { dropFalseSpaces, findMonospaced, fontNamed } from './fonts.ts';
import { pdfLibrary } from './library.ts';
import type { Bookmark, Font, Run } from './model.ts';
import { tagsOf } from './tags.ts';
import { bookmarksOf, locator, withLinks } from './targets.ts';

export interface PdfText {
  title: string;
  pages: Run[][];
  bookmarks: Bookmark[];
  /** The pages, from 0, that are damaged or hold only pictures. */
  unread: number[];
}

const damaged = (why: string) => new ExtractionError('unconvertible', `The PDF is damaged: ${why}`);

async function runsOf(page: PDFPageProxy, fonts: Map<string, Font>): Promise<Run[]> {
  const { Util } = await pdfLibrary();
  const tags = await tagsOf(page);
  const { items } = await page.getTextContent({ includeMarkedContent: tags.size > 0 });
  const unknown = items.flatMap((item) =>
    'str' in item && item.str && !fonts.has(item.fontName) ? item.fontName : [],
  );
  // Only drawing a page tells the names of its fonts.
  if (unknown.length) await page.getOperatorList({ annotationMode: 0 });
  for (const id of new Set(unknown))
    fonts.set(id, fontNamed((page.commonObjs.has(id) && page.commonObjs.get(id)?.name) || id));

  const viewport = page.getViewport({ scale: 1 }).transform;
  const byTurn: Run[][] = [[], [], [], []];
  const marked: string[] = [];
  for (const item of items) {
    if (!('str' in item)) {
      if (item.type === 'endMarkedContent') marked.pop();
      else marked.push(item.id ?? marked.at(-1));
      continue;
    }
    const [a, b, c, d, left, top] = Util.transform(viewport, item.transform);
    const turn = Math.atan2(b, a) / (Math.PI / 2);
    const text = item.str.replace(/\p{Cc}/gu, '\ufffd').trim();
    // Slanting text is a watermark.
    if (!text || Math.abs(turn - Math.round(turn)) > 0.1) continue;
    const quarter = (Math.round(turn) + 4) % 4;
    const [cos, sin] = [[1, 0, -1, 0][quarter]!, [0, 1, 0, -1][quarter]!];
    const [x, y] = [left * cos + top * sin, top * cos - left * sin];
    const size = Math.abs(d * cos - c * sin) || item.height || 1;
    const [font, tag] = [fonts.get(item.fontName)!, tags.get(marked.at(-1)!)];
    byTurn[quarter]!.push({ text, x, right: x + item.width, y, size, font, tag });
  }
  return byTurn.flat();
}

/** Pictures are not decoded, but the stretch that would place one shows. */
async function holdsPicture(page: PDFPageProxy): Promise<boolean> {
  const [{ OPS }, { fnArray, argsArray }] = [await pdfLibrary(), await page.getOperatorList()];
  const isStretch = ([a, b]: number[]) => Math.hypot(a!, b!) > 100;
  return fnArray.length > 200 || fnArray.some((step, at) => step === OPS.transform && isStretch(argsArray[at]));
}

async function read(document: PDFDocumentProxy): Promise<PdfText> {
  if (document.numPages > LIMITS.pdfPages)
    throw new ExtractionError(
      'too-large',
      `The PDF has ${document.numPages} pages, and the limit is ${LIMITS.pdfPages}`,
    );
  const [fonts, locate] = [new Map<string, Font>(), locator(document)];
  const pages: Run[][] = [];
  const unread: number[] = [];
  let failure: unknown;
  for (let at = 0; at < document.numPages; at++) {
    try {
      const page = await document.getPage(at + 1);
      const runs = await runsOf(page, fonts);
      if (!runs.length && (await holdsPicture(page))) unread.push(at);
      pages.push(await withLinks(runs, page, locate));
      page.cleanup();
    } catch (error) {
      failure = error;
      unread.push(at);
      pages.push([]);
    }
  }
  if (!pages.length) throw damaged('it has no pages.');
  if (failure && !pages.some((runs) => runs.length)) throw failure;
  findMonospaced(pages);
  dropFalseSpaces(pages);
  const { Title: title } = (await document.getMetadata()).info as { Title?: string };
  const bookmarks = await bookmarksOf(await document.getOutline(), locate);
  return { title: title?.replace(/[\s\p{Cc}]+/gu, ' ').trim() ?? '', pages, bookmarks, unread };
}

/** `characterMaps` is the folder or the address of the tables by which East Asian fonts are read. */
export async function readDocument(bytes: Uint8Array, characterMaps?: string): Promise<PdfText> {
  // pdf.js would rebuild what it can of half a file, and say nothing.
  const end = bytes.findLastIndex((byte) => byte > 32) + 1;
  if (!toText(bytes.subarray(Math.max(0, end - 4096), end)).includes('%%EOF'))
    throw damaged('it is cut off before its end.');
  const task = (await pdfLibrary()).getDocument({
    data: new Uint8Array(bytes),
    verbosity: 0,
    disableFontFace: true,
    useSystemFonts: false,
    fontExtraProperties: true,
    maxImageSize: 0,
    useWasm: false,
    isOffscreenCanvasSupported: false,
    cMapUrl: characterMaps,
    useWorkerFetch: !!characterMaps?.includes('://'),
  });
  try {
    return await read(await task.promise);
  } catch (error) {
    if (error instanceof ExtractionError) throw error;
    if ((error as Error).name !== 'PasswordException') throw damaged(messageOf(error));
    throw new ExtractionError('unconvertible', 'The PDF is encrypted with a password. Save a copy without one.');
  } finally {
    await task.destroy();
  }
}
