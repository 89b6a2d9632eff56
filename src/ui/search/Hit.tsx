import type { LibraryHit } from '../../browser/search/library-search.ts';
import { matchingParts } from '../../engine/search/highlight.ts';
import { hitAnchor } from '../reader/mark-hit.ts';
import { corpusRoute } from '../routes.ts';

export function Hit({ hit, query, corpusName }: { hit: LibraryHit; query: string; corpusName?: string }) {
  const { corpusId, path, title, heading, line, excerpt } = hit;
  return (
    <li>
      <a dir="auto" href={corpusRoute(corpusId, 'pages', path, hitAnchor(line))}>
        {heading || title || path}
      </a>
      <p class="muted">{corpusName ? `${corpusName} · ${path}` : path}</p>
      <p dir="auto">
        {matchingParts(excerpt, query).map(({ text, matches }) => (matches ? <mark>{text}</mark> : text))}
      </p>
    </li>
  );
}
