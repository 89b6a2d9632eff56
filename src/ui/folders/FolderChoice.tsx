import { useState } from 'preact/hooks';
import { ask } from '../../browser/client/background.ts';
import { isPicked, pickFolder } from '../../browser/folders/picked-folders.ts';
import type { LinkedFolder } from '../../protocol/methods.ts';
import { Alert } from '../controls/Alert.tsx';
import { useAction } from '../hooks/use-action.ts';

interface Props {
  folders: LinkedFolder[];
  /** The name of a page that is saved by itself. Unlike a corpus, it has no ignore files to keep it out of git. */
  pageName?: string;
  label: string;
  /** Also offers the browser's dialog for folders. */
  mayPick?: boolean;
  onSave(folderId: string): Promise<unknown>;
}

/** The end of a path says most, and a narrow list cuts it off. */
const labelOf = ({ id, path }: LinkedFolder): string =>
  isPicked(id) ? path : `${path.split(/[/\\]/).slice(-2).join('/')} (${path})`;

/** Saves to a known folder or a new one. */
export function FolderChoice({ folders, pageName, label, mayPick, onSave }: Props) {
  const [chosen, setChosen] = useState<string>();
  const [doubt, setDoubt] = useState<{ folderId: string; repository: string }>();
  const { run, error } = useAction();
  const current = folders.find(({ id }) => id === chosen) ?? folders.at(-1);

  async function save(folderId: string) {
    setChosen(folderId);
    const repository = pageName && (await ask('findRepository', folderId, pageName));
    setDoubt(repository ? { folderId, repository } : undefined);
    if (!repository) await onSave(folderId);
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
            The git repository {doubt.repository} does not ignore this. If the page is private, it could be committed.
          </p>
          <button type="button" onClick={() => run(() => onSave(doubt.folderId).then(() => setDoubt(undefined)))}>
            Save anyway
          </button>
        </div>
      )}
      <Alert error={error} />
    </div>
  );
}
