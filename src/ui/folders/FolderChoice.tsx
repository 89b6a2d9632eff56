import { useState } from 'preact/hooks';
import { ask } from '../../browser/client/background.ts';
import { grantedFolder, isPicked, pickFolder, showsRepository } from '../../browser/folders/picked-folders.ts';
import type { LinkedFolder } from '../../protocol/methods.ts';
import { Alert } from '../controls/Alert.tsx';
import { useAction } from '../hooks/use-action.ts';

interface Props {
  folders: LinkedFolder[];
  /** Of the file or folder that will be written. */
  name: string;
  label: string;
  /** Also offers the browser's dialog for folders. */
  mayPick?: boolean;
  /** `isUnsure`: the folder may lie in a repository that the browser cannot see. */
  onSave(folderId: string, isUnsure: boolean): Promise<unknown>;
}

/** The end of a path says most, and a narrow list cuts it off. */
const labelOf = ({ id, path }: LinkedFolder): string =>
  isPicked(id) ? path : `${path.split(/[/\\]/).slice(-2).join('/')} (${path})`;

async function gitWarning(folderId: string, name: string): Promise<string | null> {
  if (!isPicked(folderId)) {
    const repository = await ask('findRepository', folderId, name);
    return repository && `The git repository ${repository} does not ignore this.`;
  }
  const handle = await grantedFolder(folderId, 'requestPermission');
  return (await showsRepository(handle)) ? `“${handle.name}” is a git repository.` : null;
}

/** Saves to a known folder or a new one, and warns first where git may track the result. */
export function FolderChoice({ folders, name, label, mayPick, onSave }: Props) {
  const [chosen, setChosen] = useState<string>();
  const [doubt, setDoubt] = useState<{ folderId: string; warning: string }>();
  const { run, error } = useAction();
  const current = folders.find(({ id }) => id === chosen) ?? folders.at(-1);

  async function save(folderId: string) {
    setChosen(folderId);
    const warning = await gitWarning(folderId, name);
    setDoubt(warning ? { folderId, warning } : undefined);
    if (!warning) await onSave(folderId, isPicked(folderId));
  }

  async function pick() {
    const picked = await pickFolder();
    if (picked) await save(picked.id);
  }

  function choose(folderId: string) {
    setChosen(folderId);
    setDoubt(undefined);
  }

  return (
    <div class="stack tight">
      <div class="row">
        {current && (
          <>
            <select
              class="grow"
              aria-label="Folder"
              value={current.id}
              onChange={(event) => choose(event.currentTarget.value)}
            >
              {folders.map((folder) => (
                <option key={folder.id} value={folder.id}>
                  {labelOf(folder)}
                </option>
              ))}
            </select>
            <button type="button" onClick={() => run(() => save(current.id))}>
              {label}
            </button>
          </>
        )}
        {mayPick && (
          <button key="pick" type="button" onClick={() => run(pick)}>
            Choose a folder…
          </button>
        )}
      </div>
      {doubt && (
        <div class="note warn row">
          <p role="alert" class="grow">
            {doubt.warning} If the site needs your sign-in, its private pages could be committed.
          </p>
          <button
            type="button"
            onClick={() => run(() => onSave(doubt.folderId, false).then(() => setDoubt(undefined)))}
          >
            Save anyway
          </button>
        </div>
      )}
      <Alert error={error} />
    </div>
  );
}
