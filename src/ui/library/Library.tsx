import { useEffect } from 'preact/hooks';
import { titleOf } from '../../browser/sources.ts';
import { HostView } from '../bridge/HostView.tsx';
import { Alert } from '../controls/Alert.tsx';
import { Brand } from '../controls/Brand.tsx';
import { CorpusView } from '../corpus/CorpusView.tsx';
import { useCorpora } from '../hooks/use-corpora.ts';
import { route, useRoute } from '../routes.ts';
import { Home } from './Home.tsx';
import { Settings } from './Settings.tsx';

const SECTIONS = [
  { id: 'host', label: 'Folders and agents', View: HostView },
  { id: 'settings', label: 'Settings', View: Settings },
];

export function Library() {
  const [view, id, ...rest] = useRoute();
  const { corpora, error } = useCorpora();
  const summary = view === 'corpus' ? corpora?.find((corpus) => corpus.id === id) : undefined;
  const section = SECTIONS.find((known) => known.id === view);
  const title = (summary && titleOf(summary)) ?? section?.label ?? 'Library';
  useEffect(() => void (document.title = `${title} – Offprint`), [title]);

  function content() {
    if (section) return <section.View />;
    if (summary) return <CorpusView key={summary.id} summary={summary} rest={rest} />;
    if (corpora) return <Home corpora={corpora} />;
    return (
      <main class="narrow">
        <Alert error={error} />
      </main>
    );
  }

  return (
    <>
      <header class="top">
        <Brand />
        <nav class="tabs" aria-label="Offprint">
          <a href={route()} aria-current={section ? undefined : summary ? 'true' : 'page'}>
            Library
          </a>
          {SECTIONS.map(({ id, label }) => (
            <a key={id} href={route(id)} aria-current={id === section?.id ? 'page' : undefined}>
              {label}
            </a>
          ))}
        </nav>
      </header>
      {content()}
    </>
  );
}
