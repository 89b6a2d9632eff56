// The process that a browser starts. Standard input and output carry frames and nothing else.
import { join } from 'node:path';
import { VERSION } from '../../src/engine/base/version.ts';
import { calling, serving } from '../../src/protocol/calls.ts';
import { hasCode } from '../../src/protocol/errors.ts';
import { HOST_METHODS, SYNC_METHODS } from '../../src/protocol/methods.ts';
import { chooseFolder } from './folder-dialog.ts';
import { linkedFolders, linkFolder, pathOfFolder, unlinkFolder } from './linked-folders.ts';
import { relayAgents } from './relay.ts';
import { repositoryTracking } from './repository.ts';
import { savePage } from './save-page.ts';
import { streamPeer } from './stream.ts';
import { placeIn, syncCorpus } from './sync.ts';

let relaying: Promise<void> | undefined;

const peer = streamPeer(process.stdin, process.stdout, {
  ends: { own: 'the native host', other: 'the extension' },
  serve: serving(HOST_METHODS, {
    async hello(info) {
      await (relaying ??= relayAgents(peer.send, info));
      return { version: VERSION };
    },
    version: () => VERSION,
    listFolders: linkedFolders,
    async chooseFolder(_, { signal }) {
      const dir = await chooseFolder(signal);
      return dir ? linkFolder(dir) : null;
    },
    unlinkFolder: ({ folderId }) => unlinkFolder(folderId),
    findRepository: ({ folderId, name }) => repositoryTracking(join(pathOfFolder(folderId), name)) ?? null,
    savePage: ({ folderId, name, text }) => ({ path: savePage(pathOfFolder(folderId), name, text) }),
    syncCorpus: ({ folderId, name, ...offer }, { back }) =>
      syncCorpus(placeIn(pathOfFolder(folderId), name), offer, (id) => calling(SYNC_METHODS, back)('readBlob', id)),
  }),
  onClose(reason) {
    const isOrderly = hasCode(reason, 'disconnected');
    if (!isOrderly) console.error(`offprint: ${reason.message}`);
    process.stdout.once('finish', () => process.exit(isOrderly ? 0 : 1));
    setTimeout(() => process.exit(isOrderly ? 0 : 1), 1000);
  },
});

for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.on(signal, () => process.exit(0));
