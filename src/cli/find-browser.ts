import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

const COMMANDS = [
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'microsoft-edge',
  'chrome.exe',
];
const MAC_APPS = ['Google Chrome', 'Chromium', 'Microsoft Edge'];
const WINDOWS_PROGRAMS = ['Google/Chrome/Application/chrome.exe', 'Microsoft/Edge/Application/msedge.exe'];

/** A Chromium, Chrome or Edge: the one in TABWRIGHT_BROWSER, on the PATH, in a usual place, or Playwright's own. */
export function findBrowser(): string | null {
  const { TABWRIGHT_BROWSER: chosen, PATH = '', PROGRAMFILES, LOCALAPPDATA } = process.env;
  const onPath = (command: string): string[] => PATH.split(delimiter).map((folder) => join(folder, command));
  if (chosen) {
    const found = [chosen, ...onPath(chosen)].find((path) => existsSync(path));
    if (!found) throw new Error(`TABWRIGHT_BROWSER names ${chosen}, which does not exist.`);
    return found;
  }
  const windowsRoots = [PROGRAMFILES, process.env['PROGRAMFILES(X86)'], LOCALAPPDATA].flatMap((root) => root ?? []);
  const candidates = [
    ...COMMANDS.flatMap(onPath),
    ...MAC_APPS.map((name) => `/Applications/${name}.app/Contents/MacOS/${name}`),
    ...windowsRoots.flatMap((root) => WINDOWS_PROGRAMS.map((program) => join(root, program))),
    '/usr/bin/chromium',
    '/opt/google/chrome/chrome',
    chromium.executablePath(),
  ];
  return candidates.find((path) => existsSync(path)) ?? null;
}
