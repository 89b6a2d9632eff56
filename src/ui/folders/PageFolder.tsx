import { ask } from '../../browser/client/background.ts';
import type { PageFile } from '../../browser/page/page-file.ts';
import { useAsync } from '../hooks/use-async.ts';
import { FolderChoice } from './FolderChoice.tsx';
import { foldersIfConnected } from '../bridge/use-bridge.ts';

/** Shown only to a user who has linked a folder. `onSaved` gets the name of the file. */
export function PageFolder({ page: { name, text }, onSaved }: { page: PageFile; onSaved(name: string): void }) {
  const { value: folders } = useAsync(foldersIfConnected, []);
  if (!folders?.length) return null;
  async function save(folderId: string) {
    const { path } = await ask('savePageToFolder', folderId, name, text);
    onSaved(path.split(/[/\\]/).at(-1)!);
  }
  return <FolderChoice folders={folders} pageName={name} label="Save to folder" onSave={save} />;
}
