import fs from 'node:fs';
import { join } from 'node:path';
import { parse, type ParseError, printParseErrorCode } from 'jsonc-parser';
import * as z from 'zod';
import { UsageError } from '../../src/engine/base/errors.ts';
import { type Ecosystem, foldersUp, type Lead, nearestWith, textIn } from './ecosystem.ts';
import { repositoryLead, siteLead } from './leads.ts';
import { shippedIn } from './shipped.ts';

const NAME = /^(@[\w~-][\w.~-]*\/)?[\w~-][\w.~-]*$/;
const GROUPS = ['dependencies', 'optionalDependencies', 'devDependencies'] as const;

const text = z.string().optional().catch(undefined);
const names = z.record(z.string(), z.unknown(), 'expected an object of package names').nullish();
const projectSchema = z.object(
  { dependencies: names, optionalDependencies: names, devDependencies: names },
  'expected an object',
);
const packageSchema = z.object({
  name: text,
  version: z.string('expected a version'),
  homepage: text,
  gitHead: text,
  repository: z
    .union([z.string().transform((url) => ({ url, directory: undefined })), z.object({ url: text, directory: text })])
    .optional()
    .catch(undefined),
});

function packageJson<Schema extends z.ZodType>(folder: string, schema: Schema): z.output<Schema> {
  const path = join(folder, 'package.json');
  const [json, errors] = [textIn(path), [] as ParseError[]];
  const value: unknown = parse(json, errors, { allowTrailingComma: true });
  const [error] = errors;
  if (error)
    throw new UsageError(
      `${path} is not valid JSON: ${printParseErrorCode(error.error)} at line ${json.slice(0, error.offset).split('\n').length}`,
    );
  const { data, error: wrong } = schema.safeParse(value);
  if (wrong) throw new UsageError(`${[path, ...wrong.issues[0]!.path].join(': ')}: ${wrong.issues[0]!.message}`);
  return data;
}

export const npm: Ecosystem = {
  name: 'npm',
  direct(dir) {
    const project = nearestWith(dir, 'package.json');
    const asked = project && packageJson(project, projectSchema);
    return asked ? GROUPS.flatMap((group) => Object.keys(asked[group] ?? {}).sort()) : [];
  },
  find(name, dir) {
    const folderIn = (folder: string) => join(folder, 'node_modules', name);
    const holder =
      NAME.test(name) && foldersUp(dir).find((folder) => fs.existsSync(join(folderIn(folder), 'package.json')));
    if (!holder) return undefined;
    const root = fs.realpathSync(folderIn(holder));
    const { version, homepage, repository, gitHead } = packageJson(root, packageSchema);
    const { docs, readme } = shippedIn(root);
    const online: Lead[] = [
      ...repositoryLead(repository?.url, { folder: repository?.directory, commit: gitHead }),
      ...siteLead(homepage),
    ];
    return {
      name,
      version,
      project: nearestWith(dir, 'package.json') ?? holder,
      leads: [...docs, ...online, ...readme],
    };
  },
};
