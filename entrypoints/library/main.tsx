import { render } from 'preact';
import { Library } from '../../src/ui/library/Library.tsx';
import '../../src/ui/styles/base.css';
import '../../src/ui/styles/library.css';
import '../../src/ui/styles/reader.css';
import '../../src/ui/styles/history.css';

render(<Library />, document.body);
