import { render } from 'preact';
import { activeTab } from '../../src/browser/client/tabs.ts';
import { ignoreRepeatedPresses } from '../../src/ui/controls/single-clicks.ts';
import { Popup } from '../../src/ui/popup/Popup.tsx';
import '../../src/ui/styles/base.css';
import '../../src/ui/styles/popup.css';

ignoreRepeatedPresses();
render(<Popup opening={activeTab()} />, document.body);
