// A corpus's search index is a folder in the browser's private file system, which one context at a time can open.
export const indexFolderOf = (id: string): string => `search-${id}`;

/** Resolves, once no other tab uses the folder, with the function that lets them again. */
export const lockIndexFolder = (id: string): Promise<() => void> =>
  new Promise((locked, failed) => {
    navigator.locks.request(indexFolderOf(id), () => new Promise<void>(locked)).catch(failed);
  });

export async function eraseIndexFolder(id: string): Promise<void> {
  const unlock = await lockIndexFolder(id);
  // A corpus that was never searched has none.
  await navigator.storage
    .getDirectory()
    .then((root) => root.removeEntry(indexFolderOf(id), { recursive: true }))
    .catch(() => {});
  unlock();
}
