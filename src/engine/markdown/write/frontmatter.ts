export type FrontmatterValue = string | number | undefined;

/** JSON strings are YAML strings, once the characters that YAML forbids or breaks lines at are escaped. */
export const quoted = (text: string): string =>
  JSON.stringify(text).replace(
    /[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

/** Unquoted, as the older tools write these values, unless YAML would read it as something else. */
export function bare(text: string): string {
  const isPlain = /^\w[\x21-\x7e]*$/.test(text) && !text.endsWith(':');
  const isOtherType =
    /^(true|false|null|yes|no|on|off|y|n)$/i.test(text) || !Number.isNaN(Number(text.replaceAll('_', '')));
  return isPlain && !isOtherType ? text : quoted(text);
}

export function frontmatter(fields: Record<string, FrontmatterValue>): string {
  const lines = Object.entries(fields).flatMap(([key, value]) => (value === undefined ? [] : [`${key}: ${value}\n`]));
  return `---\n${lines.join('')}---\n`;
}
