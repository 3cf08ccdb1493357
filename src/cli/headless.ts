import { chromium, type Browser, type CDPSession, type Page } from 'playwright-core';
import type { Commands, Progress } from '../engine/commands/api.ts';
import { KEY_VARIABLE, type Call, type Connect } from './connect.ts';
import { findBrowser } from './find-browser.ts';
import { servePage } from './serve.ts';

/** The browser refuses a message of 100 MB. */
const PART_LENGTH = 20e6;

async function launch(): Promise<Browser> {
  const executablePath = findBrowser();
  if (!executablePath)
    throw new Error('No Chromium, Chrome or Edge was found. Install one, or name it in TABWRIGHT_BROWSER.');
  // The browser runs generated code, so it gets no key in its environment, and its own sandbox where that can work.
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !KEY_VARIABLE.test(name)));
  const options = { executablePath, env, handleSIGINT: false, handleSIGTERM: false, handleSIGHUP: false };
  const unsandboxed = (): Promise<Browser> => chromium.launch(options);
  const launched =
    process.getuid?.() === 0
      ? unsandboxed()
      : chromium.launch({ ...options, chromiumSandbox: true }).catch(unsandboxed);
  return launched.catch((error: unknown) => {
    throw new Error(`The browser ${executablePath} did not start.`, { cause: error });
  });
}

/** A large value is put together in the page, from parts. */
async function asArgument(session: CDPSession, value: unknown): Promise<{ value?: unknown; objectId?: string }> {
  const json = JSON.stringify(value ?? null);
  if (json.length < PART_LENGTH) return { value };
  const bytes = Buffer.from(json);
  const { objectId } = (await session.send('Runtime.evaluate', { expression: '[]' })).result;
  const onParts = (functionDeclaration: string, part = ''): Promise<{ result: { objectId?: string } }> =>
    session.send('Runtime.callFunctionOn', { objectId, functionDeclaration, arguments: [{ value: part }] });
  const decoder = new TextDecoder();
  for (let start = 0; start < bytes.length; start += PART_LENGTH)
    await onParts(
      'function (part) { this.push(part) }',
      decoder.decode(bytes.subarray(start, start + PART_LENGTH), { stream: true }),
    );
  return { objectId: (await onParts('function () { return JSON.parse(this.splice(0).join("")) }')).result.objectId };
}

/**
 * Calls go through a protocol session of our own: when generated code kills the sandbox's process, Playwright gives up
 * on the whole page, though the page lives on.
 */
export async function openCommands<Api = Commands>(
  page: Page,
  url: string,
  onProgress?: (progress: Progress) => void,
): Promise<Call<Api>> {
  const session = await page.context().newCDPSession(page);
  page.once('crash', () => {
    process.on('unhandledRejection', (error) => {
      // Playwright goes on handling events of the page that it gave up on, and trips over them.
      if (!(error instanceof Error && error.stack?.includes('playwright-core'))) throw error;
    });
  });
  await page.goto(url);
  await page.waitForFunction(() => 'tabwright' in window);
  await session.send('Runtime.enable');
  await session.send('Runtime.addBinding', { name: 'tabwrightProgress' });
  session.on('Runtime.bindingCalled', ({ payload }) => onProgress?.(JSON.parse(payload) as Progress));
  const crashed = new Promise<never>((_, reject) => {
    session.on('Inspector.targetCrashed', () => reject(new Error('The browser’s page crashed.')));
  });
  await session.send('Inspector.enable');
  const { objectId } = (await session.send('Runtime.evaluate', { expression: 'window.tabwright' })).result;

  return async (name, ...parameters) => {
    const called = session.send('Runtime.callFunctionOn', {
      objectId,
      functionDeclaration: `function (name, ...parameters) {
        return this[name](...parameters).then((value) => ({ value }), (error) => ({ error: error.message }));
      }`,
      arguments: await Promise.all([name, ...parameters].map((value) => asArgument(session, value))),
      awaitPromise: true,
      returnByValue: true,
    });
    const outcome = (await Promise.race([called, crashed])).result.value as { value: never; error?: string };
    if (outcome.error !== undefined) throw new Error(outcome.error);
    return outcome.value;
  };
}

/** The engine runs in a headless browser, since generated code may run only in its sandbox. */
export const inBrowser: Connect = async (use, onProgress) => {
  const served = await servePage(0);
  let browser: Browser | undefined;
  try {
    browser = await launch();
    return await use(await openCommands(await browser.newPage(), `${served.url}command.html`, onProgress));
  } finally {
    await browser?.close();
    served.close();
  }
};
