import { spawnSync } from 'node:child_process';

const IDENTITY = ['user.name=Test', 'user.email=test@localhost', 'commit.gpgsign=false', 'pull.rebase=false'];

/** Runs git in a folder, whatever the machine's own settings lack. */
export function gitIn(dir) {
  const git = (...args) =>
    spawnSync('git', [...IDENTITY.flatMap((pair) => ['-c', pair]), ...args], { cwd: dir, encoding: 'utf8' });
  return {
    git,
    commit: () => (git('add', '.'), git('commit', '--allow-empty', '-m', `Refresh in ${dir}`)),
    status: () => git('status', '--short').stdout,
  };
}
