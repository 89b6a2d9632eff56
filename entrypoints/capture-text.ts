import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { serveInTab } from '../src/browser/page/serve.ts';
import { textTasks } from '../src/browser/page/text-tasks.ts';

export default defineUnlistedScript(() => serveInTab('/capture-text.js', textTasks));
