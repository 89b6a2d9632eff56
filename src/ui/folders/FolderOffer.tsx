import { canPickFolders } from '../../browser/folders/picked-folders.ts';
import { route } from '../routes.ts';
import { REPLACING_A_ZIP } from './advice.ts';
import { FolderChoice } from './FolderChoice.tsx';
import { useKnownFolders } from './known-folders.ts';

/** The ways to a folder that this browser has. */
export function FolderOffer(props: Omit<Parameters<typeof FolderChoice>[0], 'folders' | 'mayPick'>) {
  const folders = useKnownFolders();
  if (folders.length || canPickFolders())
    return <FolderChoice {...props} folders={folders} mayPick={canPickFolders()} />;
  return (
    <p class="muted">
      This browser lets no extension write to a folder by itself.{' '}
      <a href={route('host')}>Link one with the native host</a>, or download the zip. {REPLACING_A_ZIP}
    </p>
  );
}
