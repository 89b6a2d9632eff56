import { useState } from 'preact/hooks';
import { crawlAgain } from '../../browser/client/crawls.ts';
import type { CrawlOptions } from '../../browser/crawl-request.ts';
import { Alert } from '../controls/Alert.tsx';
import { useAction } from '../hooks/use-action.ts';
import { OptionFields } from '../options/OptionFields.tsx';
import type { TabProps } from './tab-props.ts';

export function OptionsTab({ summary }: TabProps) {
  const { source, ...stored } = summary.settings;
  const [options, setOptions] = useState<CrawlOptions>(stored);
  const { submit, error } = useAction();

  return (
    <form class="card stack" noValidate onSubmit={submit(() => crawlAgain(summary, options))}>
      <OptionFields options={options} onChange={(change) => setOptions({ ...options, ...change })} />
      <Alert error={error} />
      <div class="row">
        <button class="primary">Save and update</button>
      </div>
    </form>
  );
}
