// Runs in a tab that shows a text file. It is injected apart from page-tasks.ts, which then has less to compile.
import { convertResource, withPartsJoined } from '../../engine/formats/index.ts';
import { fileOfWhole, type PageFile, type PageOptions } from './page-file.ts';

export const textTasks = {
  async readPage(options: PageOptions): Promise<PageFile> {
    // The browser shows the file as the content of one <pre>.
    const bytes = new TextEncoder().encode((document.querySelector('pre') ?? document.documentElement).textContent);
    const contentType = `${document.contentType}; charset=utf-8`;
    return fileOfWhole(
      withPartsJoined(await convertResource({ bytes, contentType }, { ...options, url: location.href })),
    );
  },
};
