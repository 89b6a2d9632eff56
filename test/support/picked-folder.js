// A folder on disk as if the user had picked it. No script can answer the browser's dialog or its prompt, so the folder
// is dropped on a page, and the lasting permission is written into the profile.
import { readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { until } from '../../scripts/controls.js';

/** Makes the page's next "Choose a folder…" give the folder at `path`. */
export async function answerPickerWith(page, path) {
  await page.bringToFront();
  await page.evaluate(() => {
    window.dropped = undefined;
    addEventListener('dragover', (event) => event.preventDefault());
    addEventListener('drop', async (event) => {
      event.preventDefault();
      window.dropped = await event.dataTransfer.items[0].getAsFileSystemHandle();
    });
    window.showDirectoryPicker = async () => window.dropped;
  });
  const cdp = await page.createCDPSession();
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await cdp.send('Input.dispatchDragEvent', {
      type,
      x: 5,
      y: 5,
      data: { items: [], files: [path], dragOperationsMask: 1 },
    });
  await until('the dropped folder', () => page.evaluate(() => !!window.dropped));
}

/** Stands in for "Allow on every visit" for exactly these folders. The browser must be closed. */
export function allowFolders({ profile, id }, paths) {
  const file = join(profile, 'Default', 'Preferences');
  const preferences = JSON.parse(readFileSync(file, 'utf8'));
  const forExtension = (setting) => (paths.length ? { [`chrome-extension://${id}/,*`]: { setting } } : {});
  const chosen = paths.map((path) => ({
    path,
    'display-name': basename(path),
    'is-directory': true,
    readable: true,
    writable: true,
  }));
  Object.assign(preferences.profile.content_settings.exceptions, {
    file_system_access_extended_permission: forExtension(1),
    file_system_access_chooser_data: forExtension({ 'chosen-objects': chosen }),
  });
  writeFileSync(file, JSON.stringify(preferences));
}
