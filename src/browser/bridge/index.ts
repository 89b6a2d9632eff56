import { retrySyncs } from '../folders/sync.ts';
import { serveAgents } from './agents.ts';
import { keepConnected } from './connection.ts';
import { reopenAfterRestart } from './permission.ts';

export function startBridge(): void {
  keepConnected({ serve: serveAgents, onConnect: () => void retrySyncs().catch(console.error) });
  reopenAfterRestart().catch(console.error);
}
