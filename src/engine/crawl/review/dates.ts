const DAY_MS = 86_400_000;
const LANGUAGES = ['en', 'de', 'fr', 'es', 'pt', 'it', 'nl', 'pl', 'sv', 'tr', 'ru', 'ja', 'zh', 'ko'];

const partsOf = (text: string): string[] => text.toLowerCase().match(/\p{L}+|[1-9]\d*/gu) ?? [];

/** Makes a test for the words that spell today's date, in any time zone: `Thu,`, `31.12.2026` or `Dezember`. */
export function spellsToday(now: number): (word: string) => boolean {
  const dates = [now - DAY_MS, now, now + DAY_MS];
  const written = LANGUAGES.flatMap((language) =>
    (['long', 'short'] as const).flatMap((width) => {
      const format = new Intl.DateTimeFormat(language, {
        weekday: width,
        day: 'numeric',
        month: width,
        year: 'numeric',
        timeZone: 'UTC',
      });
      return dates.map((date) => format.format(date));
    }),
  );
  const numbers = dates
    .map((date) => new Date(date).toISOString())
    .flatMap((iso) => [iso.slice(0, 10), iso.slice(2, 4)]);
  const known = new Set(partsOf([...written, ...numbers, 'am pm'].join(' ')));
  return (word) => partsOf(word).every((part) => known.has(part));
}
