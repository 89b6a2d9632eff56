import { join } from 'node:path';
import { readIfThere } from '../../folder/disk.ts';
import { PACKAGE_JSON, packageHas } from './hidden-config.ts';
import { writeIgnoreFile } from './ignore-file.ts';
import { withListEdited } from './json-list.ts';
import { cannotEdit, editFile, escapeGlob, type Home, nameLike, type Tool } from './tool.ts';

const FLAT_CONFIG = /^eslint\.config\.[cm]?[jt]s$/;
const IGNORE_FILE = '.eslintignore';
/** In `package.json`. ESLint reads it only where there is no ignore file. */
const IGNORE_KEY = 'eslintIgnore';
/** Tells Offprint's entry from the same one of the user's, which has to stay. */
const MARK = '/* offprint */';
/** ESLint by itself reads only scripts, and a corpus has none. */
const READS_DOCS = /@eslint\/(markdown|json)|eslint-(plugin-)?(markdown|mdx|json)|jsonc-eslint|@antfu\/eslint-config/;
const EXPORT = String.raw`^(?:export default|module\.exports\s*=)\s*`;
/** The start of a list of configs, as an array or as the arguments of a function that takes any number. */
const LIST = String.raw`(?:\[|(?:defineConfig|\w+\.config|withNuxt)\((?:\s*\[)?)`;

/** Where the first config of the exported list begins. */
function listStartIn(text: string): number | undefined {
  const name = new RegExp(String.raw`${EXPORT}(\w+);?\s*$`, 'm').exec(text)?.[1];
  const holder = name ? String.raw`^const ${name}\b[^=\n]*=\s*` : EXPORT;
  const match = new RegExp(holder + LIST, 'm').exec(text);
  return match ? match.index + match[0].length : undefined;
}

function withIgnores(given: string, file: string, { folders, gone }: Home): string {
  const quote = /['"]/.exec(given.replace(/^\s*(\/\/|\/?\*).*/gm, ''))?.[0] ?? '"';
  const patternOf = (folder: string) => JSON.stringify(`${escapeGlob(folder)}/**`).slice(1, -1);
  const entryOf = (folder: string) => `{ ignores: [${quote}${patternOf(folder)}${quote}] ${MARK} },`;
  let text = given;
  for (const folder of gone) {
    const [head, ...rest] = text.split(entryOf(folder));
    if (rest.length) text = head + rest.join(entryOf(folder)).trimStart();
  }
  for (const folder of folders) {
    if (['"', "'"].some((sign) => text.includes(sign + patternOf(folder) + sign))) continue;
    const at = listStartIn(text);
    if (at === undefined) throw cannotEdit(file, 'does not export a plain list of configs');
    const gap = /^\r?\n[ \t]*/.exec(text.slice(at))?.[0];
    text = text.slice(0, at) + (gap ? gap + entryOf(folder) : `${entryOf(folder)} `) + text.slice(at);
  }
  return text;
}

export const eslint: Tool = {
  name: 'ESLint',
  isUsed(home) {
    const config = nameLike(home, FLAT_CONFIG) ?? nameLike(home, /^\.eslintrc/);
    return !!config && READS_DOCS.test(home.mentions + readIfThere(join(home.dir, config))?.toString());
  },
  keepAway(home) {
    const flat = nameLike(home, FLAT_CONFIG);
    if (flat) return editFile(home, flat, (text) => withIgnores(text, flat, home));
    if (home.names.includes(IGNORE_FILE) || !packageHas(home, IGNORE_KEY)) return writeIgnoreFile(home, IGNORE_FILE);
    const add = home.folders.map((folder) => `/${escapeGlob(folder)}/`);
    return editFile(home, PACKAGE_JSON, (text) => withListEdited(text, PACKAGE_JSON, { keys: [IGNORE_KEY], add }));
  },
};
