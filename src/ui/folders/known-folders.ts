import { readRecord } from '../../browser/bridge/records.ts';
import type { LinkedFolder } from '../../protocol/methods.ts';
import { foldersIfConnected, useBridge } from '../bridge/use-bridge.ts';

/** The browser gives only the name of a picked folder. */
export const pickedFolders = async (): Promise<LinkedFolder[]> =>
  (await readRecord('picked')).map(({ id, handle }) => ({ id, path: handle.name }));

/** The picked and the linked folders. A host that fails does not hide the picked ones. */
export function useKnownFolders(): LinkedFolder[] {
  const [{ value: picked = [] }, { value: linked = [] }] = [useBridge(pickedFolders), useBridge(foldersIfConnected)];
  return [...picked, ...linked];
}
