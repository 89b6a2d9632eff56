import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { pageTasks } from '../src/browser/page/page-tasks.ts';
import { serveInTab } from '../src/browser/page/serve.ts';

export default defineUnlistedScript(() => serveInTab(pageTasks));
