// `_changes.json` describes the last run on one machine, so it differs after a run that changed no page.
import { toBytes } from '../../base/bytes.ts';
import { CHANGES } from './manifest.ts';

export const GITIGNORE = '.gitignore';

/** The `.gitignore` of a corpus whose pages git takes. */
export const IGNORE_CHANGES = {
  path: GITIGNORE,
  bytes: toBytes(`# Offprint writes this file anew at every update.\n/${CHANGES}\n`),
};
