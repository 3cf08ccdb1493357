// The page, as a test drives it.
import { readFile } from 'node:fs/promises';
import { test as base, expect, type Locator, type Page } from '@playwright/test';
import { strFromU8, unzipSync } from 'fflate';
import { KEY, startModelServer, type Behaviour, type ModelServer } from '../../test/support/model-server.ts';
import { SPEC } from '../../test/support/projects.ts';
import type { ModelScript } from '../../test/support/script.ts';

export { expect, KEY };

/** For a click that replaces the preview's frame. Playwright's own can wait forever for the old frame to answer. */
export async function clickAway(target: Locator) {
  const element = await target.elementHandle();
  const frame = await element!.ownerFrame();
  await element!.evaluate((clicked: HTMLElement) => void setTimeout(() => clicked.click(), 200));
  await expect.poll(() => frame!.isDetached()).toBe(true);
}

interface BuildOptions {
  spec?: string;
  /** Most scripted models are no examiners. */
  examines?: boolean;
  provider?: string;
  model?: string;
  key?: string;
  window?: number;
  /** Dollars for a million input, cached and output tokens. */
  price?: [number, number, number];
}

export class App {
  constructor(
    readonly page: Page,
    private readonly home = './',
  ) {}

  get status() {
    return this.page.getByTestId('status');
  }

  get editor() {
    return this.page.locator('.monaco-editor .view-lines');
  }

  /** Monaco keeps alerts of its own outside `main`. */
  get alert() {
    return this.page.getByRole('main').getByRole('alert');
  }

  get dialog() {
    return this.page.getByRole('dialog');
  }

  button(name: string | RegExp) {
    return this.page.getByRole('button', { name, exact: true });
  }

  async menu(name: string, item: string) {
    await this.button(name).click();
    await this.page.getByRole('menuitem', { name: item }).click();
  }

  async tab(name: string) {
    await this.page.getByRole('tab', { name }).click();
  }

  async openFile(name: string) {
    await this.page
      .getByRole('region', { name: 'Files' })
      .getByRole('button', { name: new RegExp(`^${name}`) })
      .click();
  }

  async setLimit(label: string, value: number) {
    await this.page.goto(`${this.home}#/settings`);
    await this.page.getByLabel(label).fill(String(value));
    await this.button('Save limits').click();
  }

  async fillModel(
    url: string,
    { provider = 'custom', model = 'scripted', key = KEY, window = 16_000, price }: BuildOptions = {},
  ) {
    await this.dialog.getByLabel('Provider').selectOption(provider);
    await this.dialog.getByLabel('Base URL').fill(url);
    await this.dialog.getByLabel('API key').fill(key);
    await this.dialog.getByLabel('Model', { exact: true }).fill(model);
    await this.dialog.getByLabel('Context window').fill(String(window));
    if (!price) return;
    await this.dialog.getByText('in dollars for a million tokens').click();
    for (const [index, label] of ['Input', 'Cached input', 'Output'].entries())
      await this.dialog.getByLabel(label, { exact: true }).fill(String(price[index]));
  }

  /** Opens a part of the Start screen. */
  async unfold(part: 'Options' | 'Examples' | 'Your own files') {
    if ((await this.button(part).getAttribute('aria-expanded')) === 'false') await this.button(part).click();
  }

  /** Goes as far as the Build button. */
  async prepare(url: string, options: BuildOptions = {}) {
    await this.page.goto(`${this.home}#/`);
    await this.unfold('Options');
    const examines = this.page.getByLabel('Prove each requirement');
    if (await examines.isVisible()) await examines.setChecked(options.examines ?? false);
    await this.page.getByLabel('Spec').fill(options.spec ?? SPEC);
    await this.button(/^Model:/).click();
    await this.fillModel(url, options);
    await this.button('Save').click();
    await expect(this.dialog).toBeHidden();
  }

  async build(url: string, options: BuildOptions = {}) {
    await this.prepare(url, options);
    await this.button('Build').click();
    await this.page.waitForURL(/#\/run\//);
  }

  async download(click: () => Promise<void>) {
    const [download] = await Promise.all([this.page.waitForEvent('download'), click()]);
    return readFile(await download.path());
  }

  /** The exported project, without its wrapping folder. */
  async exportedFiles(button = 'Export zip') {
    const entries = Object.entries(unzipSync(await this.download(() => this.button(button).click())));
    const inside = (path: string) => (button === 'Export site' ? path : path.slice(path.indexOf('/') + 1));
    return Object.fromEntries(entries.map(([path, bytes]) => [inside(path), strFromU8(bytes)]));
  }

  async link(depth: 'spec' | 'final files' | 'whole replay') {
    await this.button('Share').click();
    await this.dialog.getByRole('radio', { name: depth }).check();
    const link = await this.dialog.getByRole('textbox', { name: 'Link' }).inputValue();
    await this.button('Close').click();
    return link;
  }

  async runFile() {
    await this.button('Share').click();
    const file = await this.download(() => this.button('Save the run file').click());
    await this.button('Close').click();
    return file;
  }

  async import(buffer: Uint8Array) {
    await this.page.goto(`${this.home}#/runs`);
    await this.page
      .getByLabel('Run files')
      .setInputFiles({ name: 'run.zip', mimeType: 'application/zip', buffer: Buffer.from(buffer) });
  }

  /** Every record of one of the database's stores. */
  stored(store: 'runs' | 'events' | 'contents' | 'experiments' | 'results' | 'libraries') {
    return this.page.evaluate(async (name) => {
      const settled = <T>(request: IDBRequest<T>) =>
        new Promise<T>((resolve) => (request.onsuccess = () => resolve(request.result)));
      const database = await settled(indexedDB.open('tabwright'));
      return settled(database.transaction(name).objectStore(name).getAll()).finally(() => database.close());
    }, store);
  }
}

export const test = base.extend<{
  app: App;
  stranger: () => Promise<App>;
  serve: (script: ModelScript, behaviour?: Behaviour) => Promise<ModelServer>;
}>({
  app: async ({ page }, use) => {
    const uncaught: string[] = [];
    // Monaco rejects its own promises with "Canceled" when a file is closed.
    // A previewed project's own errors are not ours.
    page.on(
      'pageerror',
      ({ message, stack }) => message !== 'Canceled' && !/\/script-\d/.test(stack ?? '') && uncaught.push(message),
    );
    page.on(
      'console',
      (message) =>
        message.location().url.includes('/assets/') &&
        /Content Security Policy/.test(message.text()) &&
        uncaught.push(message.text()),
    );
    await use(new App(page));
    expect(uncaught).toEqual([]);
  },
  /** Someone else, in a clean browser profile. */
  stranger: async ({ browser }, use) => {
    const pages: Page[] = [];
    await use(async () => {
      pages.push(await browser.newPage());
      return new App(pages.at(-1)!);
    });
    for (const page of pages) await page.close();
  },
  // eslint-disable-next-line no-empty-pattern -- Playwright reads the fixture's needs from this pattern
  serve: async ({}, use) => {
    const servers: ModelServer[] = [];
    await use(async (script, behaviour) => {
      const server = await startModelServer(script, behaviour);
      servers.push(server);
      return server;
    });
    for (const server of servers) server.close();
  },
});
