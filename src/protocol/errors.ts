import { OffprintError } from '../engine/base/errors.ts';

/** docs/native-host.md says what each code means. */
export type BridgeErrorCode =
  | 'version'
  | 'protocol'
  | 'disconnected'
  | 'no-browser'
  | 'not-shared'
  | 'no-folder'
  | 'no-dialog'
  | 'outdated'
  | 'taken';

export const bridgeError = (code: BridgeErrorCode, message: string): OffprintError => new OffprintError(code, message);

export const hasCode = (error: unknown, code: BridgeErrorCode): boolean =>
  error instanceof OffprintError && error.code === code;
