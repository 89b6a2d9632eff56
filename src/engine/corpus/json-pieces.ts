const PAGES_AT_ONCE = 500;

/** As `JSON.stringify`, in pieces. The text of all pages at once would take several times the memory of the corpus. */
export function* jsonPieces(record: { pages: unknown[] }, indent?: number): Generator<string> {
  const pagesFrom = (at: number) => record.pages.slice(at, at + PAGES_AT_ONCE);
  function itemsFrom(at: number): string {
    const text = JSON.stringify({ pages: pagesFrom(at) }, null, indent);
    return text.slice(text.indexOf('[') + 1, text.lastIndexOf(']')).trimEnd();
  }
  const [shortened, first] = [JSON.stringify({ ...record, pages: pagesFrom(0) }, null, indent), itemsFrom(0)];
  const end = shortened.indexOf(first) + first.length;
  yield shortened.slice(0, end);
  for (let at = PAGES_AT_ONCE; at < record.pages.length; at += PAGES_AT_ONCE) yield `,${itemsFrom(at)}`;
  yield shortened.slice(end);
}
