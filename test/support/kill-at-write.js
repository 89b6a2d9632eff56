// Preloaded into the command: kills it without warning at its nth change to the disk, in mid-write where there is data.
// WRITES_TO names a file that gets a line for each change of a run that lives.
import fs from 'node:fs';

let left = Number(process.env.KILL_AT_WRITE);
const writes = [];
const { writeFileSync } = fs;
if (process.env.WRITES_TO) process.on('exit', () => writeFileSync(process.env.WRITES_TO, writes.join('\n')));
for (const name of ['writeFileSync', 'renameSync', 'unlinkSync']) {
  const original = fs[name];
  fs[name] = (target, data, ...rest) => {
    writes.push(`${name} ${target}`);
    if (--left === 0) {
      if (name === 'writeFileSync') original(target, data.slice(0, data.length >> 1), ...rest);
      process.kill(process.pid, 'SIGKILL');
    }
    return original(target, data, ...rest);
  };
}
