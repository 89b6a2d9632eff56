/**
 * The second half of a double click, and the repeats of a held key, press nothing. By then another control may stand
 * in the same place, such as the one that overrides a warning.
 */
export function ignoreRepeatedPresses(): void {
  function ignore(event: Event): void {
    if (!(event.target as Element).closest('button, a, summary')) return;
    event.preventDefault();
    event.stopPropagation();
  }
  addEventListener('click', (event) => event.detail > 1 && ignore(event), { capture: true });
  addEventListener('keydown', (event) => event.repeat && event.key === 'Enter' && ignore(event), { capture: true });
}
