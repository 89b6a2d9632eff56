import type { LinkedFolder } from '../../protocol/methods.ts';

interface Props {
  folders: LinkedFolder[] | undefined;
  /** What its button says. */
  verb: string;
  onRemove(folderId: string): void;
}

export const FolderList = ({ folders, verb, onRemove }: Props) =>
  !!folders?.length && (
    <ul class="list">
      {folders.map(({ id, path }) => (
        <li key={id} class="row">
          <code class="grow">{path}</code>
          <button type="button" class="quiet" aria-label={`${verb} ${path}`} onClick={() => onRemove(id)}>
            {verb}
          </button>
        </li>
      ))}
    </ul>
  );
