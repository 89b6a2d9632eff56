import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { serveBackground } from '../src/browser/loaders/tab/content-script.ts';

export default defineUnlistedScript(serveBackground);
