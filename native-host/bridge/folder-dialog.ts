// The user picks a folder in the system's own dialog, so that no path ever comes from the browser.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { bridgeError } from '../../src/protocol/errors.ts';
import { codeOf } from '../folder/disk.ts';

const TITLE = 'Choose a folder for Offprint';

/** Commands that print the chosen path, in the order to try them. */
export function dialogCommands(platform: NodeJS.Platform): string[][] {
  if (platform === 'darwin')
    return [['osascript', '-e', 'activate', '-e', `POSIX path of (choose folder with prompt "${TITLE}")`]];
  if (platform === 'win32') {
    const script = [
      '[Console]::OutputEncoding = New-Object Text.UTF8Encoding $false',
      'Add-Type -AssemblyName System.Windows.Forms',
      // A dialog with no owner opens behind the browser. This owner is invisible and above all windows.
      "$owner = New-Object Windows.Forms.Form -Property @{ TopMost = $true; ShowInTaskbar = $false; Opacity = 0; StartPosition = 'CenterScreen' }",
      '$owner.Show()',
      `$dialog = New-Object Windows.Forms.FolderBrowserDialog -Property @{ Description = '${TITLE}' }`,
      "if ($dialog.ShowDialog($owner) -eq 'OK') { $dialog.SelectedPath }",
    ];
    return [['powershell.exe', '-NoProfile', '-STA', '-Command', script.join('; ')]];
  }
  return [
    ['zenity', '--file-selection', '--directory', `--title=${TITLE}`],
    ['kdialog', '--getexistingdirectory', '--title', TITLE],
  ];
}

/** Undefined when the user cancels. */
export async function chooseFolder(signal: AbortSignal): Promise<string | undefined> {
  for (const [command, ...args] of dialogCommands(process.platform)) {
    try {
      const { stdout } = await promisify(execFile)(command!, args, { signal, windowsHide: true });
      return stdout.replace(/\r?\n$/, '') || undefined;
    } catch (error) {
      const { code, stderr = '' } = error as { code?: unknown; stderr?: string };
      if (code === 1 && !/display/i.test(stderr)) return undefined;
      if (codeOf(error) === 'ABORT_ERR') throw error;
    }
  }
  throw bridgeError(
    'no-dialog',
    'No folder dialog can be opened on this system. In a terminal, run: offprint link DIR',
  );
}
