import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { readIcon } from '../../browser/site-icons.ts';
import { addressOf, titleOf } from '../../browser/sources.ts';
import type { CorpusSummary } from '../../browser/summary.ts';
import { LIST_SOURCE, sourceFor } from '../../engine/sources/index.ts';
import { followsLinks } from '../../engine/sources/source.ts';
import { WebLink } from '../controls/WebLink.tsx';
import { count } from '../format.ts';
import { useAsync } from '../hooks/use-async.ts';

function Icon({ summary }: { summary: CorpusSummary }) {
  const { value: icon } = useAsync(() => readIcon(summary.id), [summary.state.kind]);
  const [broken, setBroken] = useState<string>();
  return icon && icon !== broken ? (
    <img class="site-icon" src={icon} alt="" onError={() => setBroken(icon)} />
  ) : (
    <span class="site-icon letter" aria-hidden="true" data-letter={[...titleOf(summary)][0]} />
  );
}

/** `children` is the heading, which holds the title. */
export function CorpusHeading({ summary, children }: { summary: CorpusSummary; children: ComponentChildren }) {
  const { source } = summary.settings;
  const version = summary.published?.version;
  return (
    <header class="heading">
      <Icon summary={summary} />
      {children}
      <p class="muted">
        {version && !titleOf(summary).includes(version) && `Version ${version} · `}
        {source.type === LIST_SOURCE && `A list of ${count(source.urls.length, 'URL')}, from `}
        <WebLink url={(followsLinks(sourceFor(source)) && summary.scope) || addressOf(source)} />
      </p>
    </header>
  );
}
