const FRONTMATTER = /^\ufeff?(---|\+\+\+)[ \t]*\r?\n(?:([^]{0,65536}?)\r?\n)??(?:\1|\.\.\.)[ \t]*(?:\r?\n|$)/;
const FIRST_KEY = /^["']?[\w.$ -]+["']?\s*[:=]|^\[/;

export interface Frontmatter {
  /** The block with its fences and its last line end. */
  whole: string;
  source: string;
  language: 'yaml' | 'toml';
}

/** The block that a text begins with. Two rules around a paragraph are none. */
export function frontmatterIn(text: string): Frontmatter | undefined {
  const [whole, fence, source = ''] = FRONTMATTER.exec(text) ?? [];
  const firstLine = source.split('\n').find((line) => line.trim() && !line.startsWith('#'));
  if (!whole || (source.trim() && !FIRST_KEY.test(firstLine ?? ''))) return undefined;
  return { whole, source, language: fence === '---' ? 'yaml' : 'toml' };
}

export const withoutFrontmatter = (text: string): string => text.slice(frontmatterIn(text)?.whole.length ?? 0);
