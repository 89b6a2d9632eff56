import { forgetFolder } from '../../browser/folders/picked-folders.ts';
import { useBridge } from '../bridge/use-bridge.ts';
import { Alert } from '../controls/Alert.tsx';
import { useAction } from '../hooks/use-action.ts';
import { FolderList } from './FolderList.tsx';
import { pickedFolders } from './known-folders.ts';
import { NewCorporaFolder } from './NewCorporaFolder.tsx';

export function ProjectFoldersCard() {
  const { value: picked, error: unread } = useBridge(pickedFolders);
  const { run, error } = useAction();
  return (
    <section class="card stack">
      <h2>Project folders</h2>
      <p class="muted">
        Choose one folder for all new corpora here, or one for each corpus on its card. Every corpus gets a folder of
        its own within it.
      </p>
      <NewCorporaFolder />
      <FolderList folders={picked} verb="Forget" onRemove={(id) => run(() => forgetFolder(id))} />
      <Alert error={error ?? unread} />
    </section>
  );
}
