const FLAT_PARENTHESES = /^[^()]*(?:\([^()]*\)[^()]*)*$/;

/** An address as it is written between a link's parentheses. It is also safe in a table's cell. */
export function writeDestination(url: string): string {
  if (!/[^!-~]|[\\()<>|&`]/.test(url)) return url;
  const escaped = url.replace(/[^!-\uffff]|[\s<>|`]/g, encodeURIComponent).replace(/\\|&(?=#?\w+;)/g, '\\$&');
  return FLAT_PARENTHESES.test(escaped) ? escaped : escaped.replace(/[()]/g, '\\$&');
}
