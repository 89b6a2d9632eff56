import { render } from 'preact';
import { activeTab } from '../../src/browser/client/tabs.ts';
import { Popup } from '../../src/ui/popup/Popup.tsx';
import '../../src/ui/styles/base.css';
import '../../src/ui/styles/popup.css';

render(<Popup opening={activeTab()} />, document.body);
