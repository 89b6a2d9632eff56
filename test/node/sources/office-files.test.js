// Office files and notebooks on disk and in a repository, through the built command.
import fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { jsonIn, offprint, pagesIn, scratchFolder } from '../../support/command.js';
import { projectWith } from '../../support/config-project.js';
import { serveGitHub } from '../../support/github.js';
import { compoundFile, SAMPLES } from '../../support/office.js';

test("a folder's files are converted, alike in any time zone and locale, and an old one is an error", async () => {
  const [folder, output] = [scratchFolder(), scratchFolder()];
  for (const [name, [bytes]] of Object.entries(SAMPLES)) fs.writeFileSync(join(folder, name), bytes);
  fs.writeFileSync(join(folder, 'old.xls'), compoundFile('Workbook'));
  fs.writeFileSync(join(folder, '~$care.docx'), 'Word keeps this beside an open file.');
  await offprint([folder, '-o', output], { env: { TZ: 'Europe/Berlin', LC_ALL: 'de_DE.UTF-8' } });
  for (const [name, [, ending]] of Object.entries(SAMPLES)) expect(pagesIn(output)[`${name}.md`]).toContain(ending);
  expect(jsonIn(output).errors).toMatchObject([{ error: expect.stringContaining('Save it as .xlsx') }]);
});

test.each(Object.keys(SAMPLES))('%s is known by its bytes on standard input', async (name) => {
  const [input, ending] = SAMPLES[name];
  expect((await offprint(['page', '-'], { input })).stdout).toContain(ending);
});

test("a repository's files are converted where its PDFs are", async () => {
  const github = await serveGitHub(Object.fromEntries(Object.entries(SAMPLES).map(([name, [bytes]]) => [name, bytes])));
  const project = projectWith({ name: 'repo', ...github.source, capturePaperAssets: true });
  await project.run();
  for (const [name, [, ending]] of Object.entries(SAMPLES))
    expect(project.pages('repo')[`pages/${name}.md`]).toContain(ending);
});
