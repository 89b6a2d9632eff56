// Tells a path from a URL, as the user wrote it.
import fs from 'node:fs';
import { fileURLToPath } from 'node:url';

export const isWrittenAsUrl = (text: string): boolean => /^(?!file:)[a-z][a-z\d+.-]+:\/\//i.test(text);

export const pathOf = (text: string): string => (/^file:\/\//i.test(text) ? fileURLToPath(text) : text);

/** What is not there is a path only if it is written as one, since `docs.example.com/guide` is a mistyped URL. */
export const namesPath = (text: string): boolean =>
  !isWrittenAsUrl(text) && (/^(file:|\.{0,2}[/\\]|[a-z]:\\)|^[\w-]+\//i.test(text) || fs.existsSync(text));
