import { expect, test } from 'vitest';
import { offprint } from '../../support/command.js';
import { projectWith } from '../../support/config-project.js';
import { doc, serveSite } from '../../support/site.js';

test.each(['--config specs.json', '--config=specs.json', '-q -c specs.json'])(
  '`offprint %s` runs the config',
  async (args) => {
    const site = await serveSite({ '/a': doc('A') });
    const project = projectWith({ name: 'list', type: 'url-list', urls: [`${site.origin}/a`] });
    const { status, stdout } = await offprint(args.split(' '), { cwd: project.dir });
    expect([status, project.paths('list')]).toEqual([0, ['pages/a.md']]);
    expect(JSON.parse(stdout).sourceCount).toBe(1);
  },
);
