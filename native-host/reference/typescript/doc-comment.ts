// Turns a JSDoc comment into Markdown. TypeScript's own reading of it ends an example at the first decorator.
import { dedented } from '../../../src/engine/markdown/text-layout.ts';
import { fenced } from '../../../src/engine/markdown/write/rules/code.ts';
import { codeSpan, listItem } from '../doc-text.ts';

export interface DocComment {
  doc: string;
  deprecated?: string;
  /** Its author does not count it among the public API. */
  isInternal: boolean;
}

interface Tag {
  name: string;
  text: string;
}

const PROSE = /^(|description|desc|remarks|summary|classdesc|module|packageDocumentation|file|fileoverview)$/;
const PARAMETER = /^(param|arg|argument|property|prop|template|typeParam)$/;
/** They repeat the signature, or steer a tool. */
const SILENT =
  /^(name|category|group|public|function|method|class|constructor|memberof|static|type|override|async|export|__\w+__|ts-.*)$/i;
const INTERNAL = /^(internal|private|hidden|ignore)$/;
const LABELS: Record<string, string> = {
  return: 'Returns',
  defaultValue: 'Default',
  see: 'See also',
  exception: 'Throws',
};

function tagsIn(comment: string): Tag[] {
  const body = comment.slice('/**'.length).replace(/\*+\/$/, '');
  const lines = body.split(/\r\n?|\n/).map((line, at) => (at ? line.replace(/^\s*\*(?!\*\w) ?/, '') : line.trim()));
  const tags: Tag[] = [{ name: '', text: '' }];
  let isInFence = false;
  for (const line of lines) {
    // `@Injectable()` is a decorator in an example, and `@acme/kiln` a package.
    const pieces = isInFence ? [line] : line.split(/(?<=\S) +(?=@(?:deprecated|default|since|internal)\b[^`]*$)/);
    for (const piece of pieces) {
      const [, name, rest = ''] = (!isInFence && /^\s*@([a-z_][\w-]*)(?:[:\s]\s*(.*)|$)/.exec(piece)) || [];
      if (name) tags.push({ name, text: `${rest}\n` });
      else tags.at(-1)!.text += `${piece}\n`;
    }
    if (/^\s*(?:@\w+\s+)?(?:`{3,}|~{3,})[^`]*$/.test(line)) isInFence = !isInFence;
  }
  return tags;
}

const withLinks = (text: string): string =>
  text.replace(/\{@link(?:code|plain)?\s+([^\s|}]+)[\s|]*([^}]*)\}/g, (_all, target: string, label: string) => {
    if (/^https?:/.test(target)) return label ? `[${label.trim()}](${target})` : `<${target}>`;
    return label.trim() && label.trim() !== target ? `${label.trim()} (${codeSpan(target)})` : codeSpan(target);
  });

/** The lines after a tag's first are indented at their author's whim. */
const tidy = (text: string): string =>
  text.replace(/\n([^]*)/, (_all, rest: string) => `\n${/^\s*\n/.test(rest) ? '\n' : ''}${dedented(rest)}`).trim();

const withoutType = (text: string): string => text.replace(/^\{(?!@)(?:[^{}]|\{[^{}]*\})*\}\s*/, '');

function example(text: string): string {
  const [, caption, code] = /^(?:<caption>(.*?)<\/caption>)?([^]*)/.exec(text)!;
  const label = `Example${caption ? ` (${caption})` : ''}:`;
  return `${label}\n\n${/^\s*(```|~~~)/m.test(code!) ? withLinks(dedented(code!)) : fenced(dedented(code!), 'ts')}`;
}

function written({ name, text }: Tag): string {
  if (name === 'example') return text.trim() && example(text);
  if (PROSE.test(name)) return name === 'module' && !/\s/.test(text.trim()) ? '' : withLinks(dedented(text));
  const words = withLinks(tidy(text));
  if (PARAMETER.test(name)) {
    const [, parameter, about] = /^(\[.*?\](?=\s|$)|\S+)\s*(?:[-–:]\s)?([^]*)/.exec(withoutType(words)) ?? [];
    return about ? listItem(`${codeSpan(parameter!)}: ${about}`) : '';
  }
  const label = LABELS[name] ?? name[0]!.toUpperCase() + name.slice(1);
  if (label === 'Returns') return withoutType(words) && `${label}: ${withoutType(words)}`;
  if (label === 'Default' && !/[`\n]/.test(words)) return words && `${label}: ${codeSpan(words)}`;
  return words ? `${label}:${/^(```|~~~)/.test(words) ? '\n\n' : ' '}${words}` : `${label}.`;
}

/** `comment` is the whole of it, with its marks. */
export function readDocComment(comment: string): DocComment {
  // An icon's preview is kilobytes that no agent can see.
  const tags = tagsIn(comment.replace(/!\[[^\]\n]*\]\(data:[^)\s]*\)/g, ''));
  const deprecated = tags.find(({ name }) => name === 'deprecated');
  const parts = tags
    .filter((tag) => tag !== deprecated && !SILENT.test(tag.name))
    .map((tag) => ({ text: written(tag), isItem: PARAMETER.test(tag.name) }))
    .filter(({ text }) => text);
  return {
    doc: parts
      .map(({ text, isItem }, at) => (at ? (isItem && parts[at - 1]!.isItem ? '\n' : '\n\n') : '') + text)
      .join(''),
    deprecated: deprecated && withLinks(tidy(deprecated.text)),
    isInternal: tags.some(({ name }) => INTERNAL.test(name)),
  };
}
