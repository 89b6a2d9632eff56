// A tool that reads only the first config that it finds would lose the user's settings to a new file.
import fs from 'node:fs';
import { join } from 'node:path';
import { tryOr } from '../../../src/engine/base/try-or.ts';
import { foldersAbove } from '../agents-file.ts';
import { cannotEdit, type Home } from './tool.ts';

export const PACKAGE_JSON = 'package.json';

export const packageHas = ({ dir }: Home, key: string): boolean =>
  tryOr(() => key in JSON.parse(fs.readFileSync(join(dir, PACKAGE_JSON), 'utf8').replace(/^\ufeff/, '')), false);

/** The nearest such file in the folders above, as far as the repository goes. */
export const configAbove = ({ dir }: Home, config: RegExp): string | undefined =>
  foldersAbove(dir)
    .slice(1)
    .flatMap((folder) =>
      tryOr(() => fs.readdirSync(folder), []).flatMap((name) => (config.test(name) ? join(folder, name) : [])),
    )
    .at(0);

export function checkHidesNone(home: Home, config: RegExp): void {
  const above = configAbove(home, config);
  if (above) throw cannotEdit(above, 'would be hidden by a new file');
}
