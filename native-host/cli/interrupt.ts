import { OffprintError } from '../../src/engine/base/errors.ts';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const CTRL_C = '\x03';

/** Whether this process may change the terminal's mode: a background job that tries is suspended. */
async function ownsTerminal(): Promise<boolean> {
  if (!process.stdin.isTTY) return false;
  if (process.platform === 'win32') return true;
  const { spawnSync } = await import('node:child_process');
  const [group, foreground] = (
    spawnSync('ps', ['-o', 'pgid=,tpgid=', '-p', String(process.pid)], { encoding: 'utf8' }).stdout ?? ''
  )
    .trim()
    .split(/\s+/);
  return Boolean(group) && group === foreground;
}

/** Aborts `work` on Ctrl-C or a polite kill, and with `watchKeys` on q. A second Ctrl-C ends the process at once. */
export async function interruptible<T>(watchKeys: boolean, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  const stop = () => {
    if (controller.signal.aborted) process.exit(1);
    controller.abort(new OffprintError('stopped', 'Stopped. Run the same command again to resume.'));
  };
  const onKeys = (keys: Buffer) => void ((keys.includes('q') || keys.includes(CTRL_C)) && stop());
  const keyboard = watchKeys && (await ownsTerminal()) ? process.stdin.setRawMode(true).on('data', onKeys) : undefined;
  for (const name of SIGNALS) process.on(name, stop);
  try {
    return await work(controller.signal);
  } finally {
    for (const name of SIGNALS) process.off(name, stop);
    keyboard?.off('data', onKeys).setRawMode(false).pause();
  }
}
