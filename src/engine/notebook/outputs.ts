// What a cell has printed or displayed.
import { count } from '../base/plural.ts';
import { tryOr } from '../base/try-or.ts';
import { convertFragment } from '../html/convert.ts';
import { withoutOuterBlankLines } from '../markdown/text-layout.ts';
import { writeMarkdown } from '../markdown/write/write.ts';
import { cellMarkdown } from './markdown-cell.ts';
import { type Fields, fieldsOf, textOf } from './model.ts';

/** Enough for a result or a small table. A longer output is a log or data, of which the start shows the form. */
const LONGEST = { lines: 40, characters: 4000 };

// eslint-disable-next-line no-control-regex
const TERMINAL_CODES = /\x1b\[[\d;?]*[a-z]|[\0-\x08\x0b\x0c\x0e-\x1f]/gi;
/** What Python prints for an object that has a richer form, such as `<Figure size 640x480 with 1 Axes>`. */
const OBJECT_NAME = /^<[^\n]*>$/;

const paragraph = (text: string) => writeMarkdown([{ type: 'paragraph', children: [text] }]);

function printed(raw: string): string {
  // A progress bar returns to the start of its line, and only its last state is seen.
  const lines = raw
    .replace(TERMINAL_CODES, '')
    .split('\n')
    .map((line) => line.split('\r').findLast(Boolean)?.trimEnd() ?? '');
  const whole = withoutOuterBlankLines(lines.join('\n'));
  const text = whole
    .slice(0, LONGEST.characters)
    .replace(/\p{Cs}$/u, '')
    .split('\n', LONGEST.lines)
    .join('\n');
  const rest = whole.length - text.length;
  const block = text && writeMarkdown([{ type: 'code-block', language: 'text', text }]);
  return rest ? `${block}\n${paragraph(`[Output cut: ${count(rest, 'more character')}]`)}` : block;
}

function displayed(data: Fields, url: string | undefined): string {
  // Version 3 names the types by a word.
  const form = (type: string, word: string) => textOf(data[type] ?? data[word]);
  const [plain, html, markdown] = [
    form('text/plain', 'text'),
    form('text/html', 'html'),
    form('text/markdown', 'markdown'),
  ];
  const fromHtml = () => tryOr(() => convertFragment(html, { url, title: '' }).markdown, '');
  const rich = markdown ? cellMarkdown(markdown) : html ? fromHtml() : '';
  if (rich && rich.length <= LONGEST.characters) return rich;
  if (!OBJECT_NAME.test(plain.trim()) && plain) return printed(plain);
  if (Object.keys(data).some((type) => /^(?:image\/|png$|jpeg$|svg$)/.test(type))) return paragraph('[Picture]');
  const json = data['application/json'] === undefined ? '' : JSON.stringify(data['application/json'], null, 2);
  return printed(rich || form('text/latex', 'latex') || json || plain);
}

/** The Markdown for each of a cell's outputs. */
export function outputsOf(outputs: Fields[], url: string | undefined): string[] {
  const written: string[] = [];
  let stream = '';
  outputs.forEach((output, at) => {
    // What is printed arrives in pieces.
    if (output['output_type'] === 'stream') {
      stream += textOf(output['text']);
      const next = outputs[at + 1];
      if (next?.['output_type'] === 'stream' && next['name'] === output['name']) return;
      written.push(printed(stream));
      stream = '';
    } else if (output['ename']) written.push(printed(`${textOf(output['ename'])}: ${textOf(output['evalue'])}`));
    else written.push(displayed(fieldsOf(output['data'] ?? output), url));
  });
  return written.filter(Boolean);
}
