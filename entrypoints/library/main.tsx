import { render } from 'preact';
import { ignoreRepeatedPresses } from '../../src/ui/controls/single-clicks.ts';
import { Library } from '../../src/ui/library/Library.tsx';
import '../../src/ui/styles/base.css';
import '../../src/ui/styles/library.css';
import '../../src/ui/styles/corpus.css';
import '../../src/ui/styles/reader.css';
import '../../src/ui/styles/code.css';
import '../../src/ui/styles/history.css';

ignoreRepeatedPresses();
render(<Library />, document.body);
