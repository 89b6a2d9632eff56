import { readRecord } from '../../browser/bridge/records.ts';
import { ask } from '../../browser/client/background.ts';
import { useBridge } from '../bridge/use-bridge.ts';
import { Alert } from '../controls/Alert.tsx';
import { useAction } from '../hooks/use-action.ts';
import { FolderOffer } from './FolderOffer.tsx';
import { useKnownFolders } from './known-folders.ts';

/** The folder that each new corpus is saved to. */
export function NewCorporaFolder() {
  const { value: folderId } = useBridge(() => readRecord('newCorpora'));
  const folder = useKnownFolders().find(({ id }) => id === folderId);
  const { run, error } = useAction();

  if (!folder) return <FolderOffer label="Save new corpora here" onSave={(id) => ask('setDefaultFolder', id)} />;
  return (
    <div class="stack tight">
      <div class="row">
        <p class="address" aria-live="polite">
          New corpora are saved to <code>{folder.path}</code>
        </p>
        <button type="button" class="quiet" onClick={() => run(() => ask('setDefaultFolder', null))}>
          Stop
        </button>
      </div>
      <Alert error={error} />
    </div>
  );
}
