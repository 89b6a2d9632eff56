export const REPLACING_A_ZIP =
  'To replace an older copy, move your own edits out of its folder, delete the folder, and then unzip. Unzipping over it would keep removed pages and overwrite your edits.';
