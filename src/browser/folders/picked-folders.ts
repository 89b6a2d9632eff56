// The folders that the user has picked in the browser's own dialog. A handle cannot travel in a message, so the views
// store it themselves.
import { OffprintError } from '../../engine/base/errors.ts';
import { changeRecord, type PickedFolder, readRecord } from '../bridge/records.ts';

const PREFIX = 'picked:';
const WRITING = { mode: 'readwrite' } as const;

export const isPicked = (folderId: string): boolean => folderId.startsWith(PREFIX);

export const canPickFolders = (): boolean => 'showDirectoryPicker' in globalThis;

/** Call it straight from the user's click. Undefined if they cancel. Picking a folder again keeps its id. */
export async function pickFolder(): Promise<PickedFolder | undefined> {
  const handle = await showDirectoryPicker({ id: 'project', ...WRITING }).catch((error: Error) =>
    error.name === 'AbortError' ? undefined : Promise.reject(error),
  );
  if (!handle) return undefined;
  const picked = { id: PREFIX + crypto.randomUUID(), handle };
  for (const known of await readRecord('picked')) if (await handle.isSameEntry(known.handle)) picked.id = known.id;
  await changeRecord('picked', (all) => [...all.filter(({ id }) => id !== picked.id), picked]);
  return picked;
}

export const forgetFolder = (folderId: string): Promise<void> =>
  changeRecord('picked', (all) => all.filter(({ id }) => id !== folderId));

async function handleOf(folderId: string): Promise<FileSystemDirectoryHandle> {
  const picked = (await readRecord('picked')).find(({ id }) => id === folderId);
  if (!picked) throw new OffprintError('no-folder', 'That folder has been forgotten. Choose it again, or another.');
  return picked.handle;
}

export const grantNeeded = ({ name }: FileSystemDirectoryHandle): OffprintError =>
  new OffprintError('grant', `The browser wants your permission to write to “${name}”.`);

/** Only a view can ask for the permission, and only within a click. */
export async function grantedFolder(folderId: string, how: 'queryPermission' | 'requestPermission') {
  const handle = await handleOf(folderId);
  if ((await handle[how](WRITING)) !== 'granted') throw grantNeeded(handle);
  return handle;
}
