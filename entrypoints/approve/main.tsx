import { render } from 'preact';
import { Approval } from '../../src/ui/bridge/Approval.tsx';
import '../../src/ui/styles/base.css';
import '../../src/ui/styles/library.css';

render(<Approval id={location.hash.slice(1)} />, document.body);
