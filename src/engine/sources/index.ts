import { githubTreeSource } from './github/index.ts';
import { llmsTxtSource } from './llms-txt.ts';
import type { SourceSettings } from './schemas.ts';
import { siteSource } from './site.ts';
import type { Source } from './source.ts';
import { urlListSource } from './url-list.ts';
import { webSource } from './web.ts';

export function sourceFor(settings: SourceSettings): Source {
  switch (settings.type) {
    case 'web':
      return webSource(settings);
    case 'site':
      return siteSource(settings);
    case 'url-list':
      return urlListSource(settings);
    case 'llms-txt':
      return llmsTxtSource(settings);
    case 'github-tree':
      return githubTreeSource(settings);
  }
}
