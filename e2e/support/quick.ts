// For tests that are not about a runtime. A check of a Node project is far cheaper than a Python one.
import { test as base } from './app.ts';

/** Its browser builds Node projects, in the embedded runtime. */
export const test = base.extend({
  storageState: async ({ baseURL }, use) => {
    const value = JSON.stringify({ webContainers: false, defaults: { kind: 'node' } });
    const localStorage = [{ name: 'tabwright.preferences', value }];
    await use({ cookies: [], origins: [{ origin: new URL(baseURL!).origin, localStorage }] });
  },
});
