const MIB = 1024 * 1024;

export const LIMITS = {
  pageBytes: 32 * MIB,
  imageBytes: 10 * MIB,
  attachmentBytes: 25 * MIB,
  pdfBytes: 100 * MIB,
  pdfPages: 5000,
  /** What a PDF may unpack to, without its pictures: these bytes, and so many times its own size. */
  pdfUnpackedBytes: 32 * MIB,
  pdfUnpackedTimes: 20,
  officeBytes: 100 * MIB,
  /** The XML in one Office file. */
  unpackedBytes: 100 * MIB,
  /** The elements of one XML part that are in memory at once. A page of text has some hundreds. */
  xmlElements: 2_000_000,
  workbookCells: 1_000_000,
  /** The further files that one page may need, such as those that an API's description refers to. */
  linkedFiles: 20_000,
  sheetBytes: 4 * MIB,
  /** The style sheets that one page may link to, and that one sheet may import. */
  sheets: 50,
  sitemapBytes: 50 * MIB,
  sitemapUrls: 50_000,
  nesting: 512,
  redirects: 20,
} as const;

export const inMebibytes = (bytes: number): string => `${Math.round((bytes / MIB) * 10) / 10} MiB`;
