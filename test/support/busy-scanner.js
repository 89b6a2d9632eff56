// Preloaded into the command: each rename fails twice, as on Windows while a virus scanner holds the file.
import fs from 'node:fs';

const { renameSync } = fs;
let tries = 0;
fs.renameSync = (from, to) => {
  if (++tries % 3)
    throw Object.assign(new Error('EPERM: operation not permitted, rename'), { code: 'EPERM', path: from });
  return renameSync(from, to);
};
