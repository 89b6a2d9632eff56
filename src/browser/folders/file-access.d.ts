// The parts of the File System Access API that only Chrome and Edge have.
interface FileSystemHandle {
  queryPermission(access: { mode: 'readwrite' }): Promise<PermissionState>;
  requestPermission(access: { mode: 'readwrite' }): Promise<PermissionState>;
}

declare function showDirectoryPicker(options: { id: string; mode: 'readwrite' }): Promise<FileSystemDirectoryHandle>;
