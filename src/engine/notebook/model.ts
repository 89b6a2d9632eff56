// Jupyter's format, as far as it is read. Any field may be missing, or of another type.

export type Fields = Record<string, unknown>;

export const fieldsOf = (value: unknown): Fields => (value && typeof value === 'object' ? (value as Fields) : {});

export const listOf = (value: unknown): Fields[] => (Array.isArray(value) ? value.map(fieldsOf) : []);

/** A text is stored whole, or as a list of its lines. */
export const textOf = (value: unknown): string =>
  [value]
    .flat()
    .reduce<string>((text, line) => (typeof line === 'string' ? text + line : text), '')
    .replaceAll('\r\n', '\n');
