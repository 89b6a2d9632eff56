import browser from 'webextension-polyfill';
import { defineBackground } from 'wxt/utils/define-background';
import { startBridge } from '../src/browser/bridge/index.ts';
import { commands } from '../src/browser/commands.ts';
import { closeStrayTabs } from '../src/browser/loaders/tab/own-tabs.ts';
import { serveOwnPages } from '../src/browser/messages/runtime.ts';
import { applyToolbarPreference, createMenus, runAction } from '../src/browser/page/quick-save.ts';
import { onPreferencesChange } from '../src/browser/preferences.ts';
import { resumeInterrupted } from '../src/browser/runner/crawls.ts';
import { startSchedule } from '../src/browser/runner/schedule.ts';
import { startAnnouncedCrawl } from '../src/browser/runner/start.ts';

/** Listening is what makes the browser start the background for an event, and starting is all that it takes. */
const justStart = () => {};

export default defineBackground(() => {
  serveOwnPages(commands);
  browser.runtime.onInstalled.addListener(createMenus);
  browser.runtime.onStartup.addListener(justStart);
  browser.alarms.onAlarm.addListener(justStart);
  browser.permissions.onAdded.addListener(startAnnouncedCrawl);
  browser.commands.onCommand.addListener(runAction);
  browser.contextMenus.onClicked.addListener(({ menuItemId }, tab) => runAction(menuItemId, tab));
  browser.action.onClicked.addListener((tab) => runAction('save-page', tab));
  onPreferencesChange(applyToolbarPreference);
  startBridge();
  startSchedule();

  applyToolbarPreference().catch(console.error);
  closeStrayTabs().catch(console.error);
  resumeInterrupted().catch(console.error);
});
