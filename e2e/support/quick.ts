// For tests that are not about a runtime. A check of a Node project is far cheaper than a Python one.
import type { Page } from '@playwright/test';
import { test as base } from './app.ts';

const PREFERENCES = {
  name: 'tabwright.preferences',
  value: JSON.stringify({ webContainers: false, defaults: { kind: 'node' } }),
};

/** Its browser builds Node projects, in the embedded runtime. */
export const test = base.extend({
  storageState: ({ baseURL }, use) =>
    use({ cookies: [], origins: [{ origin: new URL(baseURL!).origin, localStorage: [PREFERENCES] }] }),
});

/** The same for a page on another host, which it then opens. */
export async function preferNode(page: Page, home: string) {
  await page.goto(`${home}icon.svg`);
  await page.evaluate(({ name, value }) => localStorage.setItem(name, value), PREFERENCES);
  await page.goto(home);
}
