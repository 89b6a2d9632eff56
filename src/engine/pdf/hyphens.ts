import type { Line } from './model.ts';

const BROKEN_WORD = /\p{L}+(?=[-\u00ad\u2010]$)/u;

const FLAG = /(?<![^\s([])--?[a-z][\w-]*/gi;

/**
 * Makes the test of whether a dash at the end of a line begins a flag, as in "-n 1 -" and "prio 3". It does where it
 * begins a span of code, or where the two lines have other flags. So it does where the document has that flag
 * elsewhere, unless it may be a minus before a word, as in "width - inch".
 */
export function flagTest(lines: Line[]): (line: Line, next: Line) => boolean {
  const flagsIn = (text: string): string[] => text.match(FLAG) ?? [];
  const known = new Set(lines.flatMap(({ text }) => flagsIn(text)));
  const words = new Set(lines.flatMap(({ text }) => text.match(/(?<= )[a-z][\w-]*/gi) ?? []));
  return (line, next) => {
    const dash = line.text.split(' ').at(-1)!;
    const [flag] = flagsIn(dash + next.text.split(' ')[0]!);
    const [before, last] = [line.runs.at(-2), line.runs.at(-1)!];
    const beginsCode = last.text === dash && last.font.isMono && !before?.font.isMono;
    const others = flagsIn(`${line.text} ${next.text}`).length;
    if (!flag) return false;
    return beginsCode || others > 1 || (known.has(flag) && (others > 0 || dash === '--' || !words.has(flag.slice(1))));
  };
}

/** Makes the test of whether only the end of a line put the hyphen there: "dis-tribution", but not "run-time". */
export function hyphenTest(lines: Line[]): (last: string, first: string) => boolean {
  const words = new Set<string>();
  for (const { text } of lines) {
    for (const { 0: word, 1: next } of text.toLowerCase().matchAll(/\p{L}+(?=(-\p{L}+)?)/gu))
      words.add(word).add(word + (next ?? ''));
  }
  /** By the document's own words. Undefined where it has neither form. */
  function isOneWord(last: string, first: string): boolean | undefined {
    const [head, tail] = [BROKEN_WORD.exec(last)?.[0].toLowerCase(), /^\p{L}+/u.exec(first)?.[0].toLowerCase()];
    if (!head || !tail) return false;
    return words.has(head + tail) || (words.has(`${head}-${tail}`) ? false : undefined);
  }
  const breaks = lines.flatMap(({ text }, at) =>
    BROKEN_WORD.test(text) ? isOneWord(text, lines[at + 1]?.text ?? '') : [],
  );
  // Browsers and word processors usually break a word only where it has a hyphen.
  const breaksWords = breaks.filter(Boolean).length * 5 > breaks.length;
  return (last, first) => isOneWord(last, first) ?? (breaksWords && !last.startsWith('-') && /^\p{Ll}/u.test(first));
}
