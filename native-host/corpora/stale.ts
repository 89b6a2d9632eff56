/** A corpus that was stored for another version of its package than the one that is installed. */
export interface Stale {
  name: string;
  stored: string;
  installed: string;
  /** What to run in the working directory to get the docs of the installed version. */
  command: string;
}

export const staleText = ({ name, stored, installed, command }: Stale): string =>
  `Stale: stored for ${name} ${stored}, but ${installed} is installed. Run: ${command}`;
