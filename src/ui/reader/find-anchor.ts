/**
 * The heading or anchor of this name. A corpus from the first release has no anchors, so there a fragment such as
 * `json.dump` leads to the first line of code that defines that name, or else the end of that name.
 */
export function findAnchor(root: Element, anchor: string): Element | undefined {
  const named = root.querySelector(`[data-slug="${CSS.escape(anchor)}"]`);
  if (named) return named;
  const signatures = [...root.querySelectorAll('p > code')].filter((code) => code.parentNode!.childNodes.length === 1);
  const defined = signatures.map((code) => code.textContent.split(/[(=:]/)[0]!.trim().split(' ').at(-1));
  const names = anchor.split('.').map((_, from, parts) => parts.slice(from).join('.'));
  const name = names.find((name) => defined.includes(name));
  return name ? signatures[defined.indexOf(name)] : undefined;
}
