import { newsChannel } from '../messages/news.ts';

/** Tells the views that the connection, a share, the log or a sync has changed. */
export const { announce: announceChange, listen: onBridgeChange } = newsChannel('bridge-changes');
