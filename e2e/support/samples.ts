import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { readRunFile } from '../../src/sharing/run-file.ts';

export const fixture = (name: string, format = 1) => readFileSync(`test/fixtures/format-${format}/${name}`);

/** The greeter's build, as the page saved it. */
export async function sampleRun() {
  return (await readRunFile(new Blob([fixture('greeter.tabwright.zip')])))[0];
}

export async function restoreDatabase(page: Page, format: number) {
  await page.goto('./icon.svg');
  await page.evaluate(
    async ({ stores, preferences, layout }) => {
      localStorage.setItem('tabwright.preferences', preferences);
      const opening = indexedDB.open('tabwright', layout);
      opening.onupgradeneeded = () => {
        for (const { name, keyPath, keys, values } of stores) {
          const store = opening.result.createObjectStore(name, { keyPath });
          for (const [index, value] of values.entries()) store.put(value, keyPath ? undefined : keys[index]);
        }
      };
      await new Promise((resolve) => (opening.onsuccess = resolve));
      opening.result.close();
    },
    { layout: format, ...JSON.parse(String(fixture('database.json', format))) },
  );
}
