import fs from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { type Ecosystem, foldersUp, type Lead, nearestWith } from './ecosystem.ts';
import { llmsLead, manualRepositoryLead, repositoryLead, siteLead } from './leads.ts';
import { packageJson } from './package-json.ts';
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
  // A workspace's private member need not have one.
  version: z.string('expected a version').default('0.0.0'),
  homepage: text,
  llms: text,
  gitHead: text,
  repository: z
    .union([z.string().transform((url) => ({ url, directory: undefined })), z.object({ url: text, directory: text })])
    .optional()
    .catch(undefined),
});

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
    const { name: publishedAs = name, version, homepage, llms, repository, gitHead } = packageJson(root, packageSchema);
    function findLeads(): Lead[] {
      const { docs, readme } = shippedIn(root);
      const own = repositoryLead(repository?.url, { folder: repository?.directory, commit: gitHead });
      const online = [manualRepositoryLead(publishedAs, version, own), own, llmsLead(llms), siteLead(homepage)];
      return [docs, ...online, readme].flat();
    }
    let leads: Lead[] | undefined;
    return {
      name,
      publishedAs,
      version,
      project: nearestWith(dir, 'package.json') ?? holder,
      // Listing the package's files takes time, which a mere check of its version need not spend.
      get leads() {
        return (leads ??= findLeads());
      },
      api: async () => (await import('../reference/typescript/index.ts')).typescriptApi(name, holder),
    };
  },
};
