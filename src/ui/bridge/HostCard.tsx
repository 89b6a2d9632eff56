import type { HostStatus } from '../../browser/bridge/connection.ts';
import { askForHost, giveUpHost, restartExtension } from '../../browser/bridge/permission.ts';
import { ask } from '../../browser/client/background.ts';
import { Alert } from '../controls/Alert.tsx';
import { CopyButton } from '../controls/CopyButton.tsx';
import { useAction } from '../hooks/use-action.ts';
import { useBridge } from './use-bridge.ts';

const INSTALL = 'npm install && npm link && offprint install';

const PILLS: Record<HostStatus['kind'], [tone: string, label: string]> = {
  off: ['', 'Not connected'],
  restart: ['warn', 'Restart needed'],
  missing: ['warn', 'Not installed'],
  mismatch: ['bad', 'Version mismatch'],
  failed: ['bad', 'Not working'],
  connected: ['good', 'Connected'],
};

function Explanation({ status }: { status: HostStatus }) {
  switch (status.kind) {
    case 'off':
      return <>Connecting asks the browser to let Offprint talk to it.</>;
    case 'restart':
      return <>The browser lets Offprint talk to the host once the extension has restarted.</>;
    case 'missing':
      return (
        <>
          If you have the command already, run <code>offprint install</code>. Then come back here.
        </>
      );
    case 'mismatch':
      return <>{status.message}</>;
    case 'failed':
      return (
        <>
          {status.message} <code>offprint doctor</code> finds the cause.
        </>
      );
    case 'connected':
      return <>Version {status.version}</>;
  }
}

export function HostCard() {
  const { value: status, error: unknown, reload } = useBridge(() => ask('hostStatus'));
  const { run, error } = useAction();
  const button = (label: string, style: string, action: () => unknown) => (
    <button type="button" class={style} onClick={() => run(action).then(reload)}>
      {label}
    </button>
  );
  async function connect() {
    if (!(await askForHost())) throw new Error('The browser did not get your permission. Press Connect to try again.');
  }

  return (
    <section class="card stack">
      <h2>Native host</h2>
      <p class="muted">
        The host is the <code>offprint</code> command on this computer. It lets coding agents read what you share, and
        saves to project folders from any browser. Everything else works without it.
      </p>
      {status && status.kind !== 'connected' && (
        <p class="muted">
          The command comes with Offprint’s source, the folder in which this extension was built. With Node 20.19 or
          later, run <code>{INSTALL}</code> there.
        </p>
      )}
      <p role="status" class="status">
        {status && (
          <>
            <span class={`pill ${PILLS[status.kind][0]}`}>{PILLS[status.kind][1]}</span> <Explanation status={status} />
          </>
        )}
      </p>
      <Alert error={error ?? unknown} />
      {status && (
        <div class="row">
          {status.kind === 'off' && button('Connect', 'primary', connect)}
          {status.kind === 'restart' && button('Restart Offprint', 'primary', restartExtension)}
          {'message' in status && button('Try again', 'primary', () => {})}
          {status.kind === 'missing' && <CopyButton label="Copy the command" text={INSTALL} />}
          {status.kind !== 'off' && button('Disconnect', status.kind === 'connected' ? '' : 'quiet', giveUpHost)}
        </div>
      )}
    </section>
  );
}
