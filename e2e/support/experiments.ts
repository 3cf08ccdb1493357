import { strToU8, zipSync } from 'fflate';
import { expect, type App } from './app.ts';

export function zipFile(name: string, files: Record<string, string>, folder = '') {
  const entries = Object.entries(files).map(([path, text]) => [folder + path, strToU8(text)]);
  return { name, mimeType: 'application/zip', buffer: Buffer.from(zipSync(Object.fromEntries(entries))) };
}

export async function addModel(app: App, role: string, url: string, options?: Parameters<App['fillModel']>[1]) {
  await app.button(`Add ${role}`).click();
  await app.fillModel(url, options);
  await app.button('Save').click();
  await expect(app.dialog).toBeHidden();
}

/** The cells of a table's rows, without the picture of the interval. */
export async function rowsOf({ page }: App, table: string) {
  const rows = page.getByRole('region', { name: table, exact: true }).locator('tbody tr');
  await rows.first().waitFor();
  return rows.evaluateAll((all) =>
    all.map((row) =>
      [...row.querySelectorAll<HTMLElement>('th, td:not([aria-hidden])')].map((cell) => cell.innerText.trim()),
    ),
  );
}
