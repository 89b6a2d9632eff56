import type { ConvertOptions, Resource } from '../../engine/model/converted-page.ts';
import { ConverterPool, type Spawn } from '../../engine/read/converter-pool.ts';
import { clock } from '../clock.ts';
import { downloadZip } from '../export/download-zip.ts';
import { download } from './download.ts';

const spawn: Spawn = (onReply, onCrash) => {
  const worker = new Worker(new URL('./convert-worker.ts', import.meta.url), { type: 'module' });
  // pdf.js greets the owner of any worker that it is loaded in.
  worker.onmessage = ({ data }) => 'sourceName' in data || onReply(data);
  worker.onerror = ({ message }) => onCrash(message);
  return worker;
};

/**
 * Its workers end with the document, which the browser or offscreen.ts closes when it is idle. The browser's own
 * processes take a core during a crawl.
 */
const pool = new ConverterPool(spawn, clock, navigator.hardwareConcurrency - 1);

/** What the background needs a document for: Chrome's can start no worker and save no file. */
export const domTasks = {
  warmUp: () => pool.warmUp(),
  convert: (resource: Resource, options: ConvertOptions) => pool.convert(resource, options),
  /** For the popup, which may close before a large zip is made. */
  downloadZip,
  downloadMarkdown: (name: string, text: string) => download(name, new Blob([text], { type: 'text/markdown' })),
};
