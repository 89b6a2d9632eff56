import { render } from 'preact';
import { Approval } from '../../src/ui/bridge/Approval.tsx';
import { ignoreRepeatedPresses } from '../../src/ui/controls/single-clicks.ts';
import '../../src/ui/styles/base.css';
import '../../src/ui/styles/library.css';

ignoreRepeatedPresses();
render(<Approval id={location.hash.slice(1)} />, document.body);
