import { chromium, type Browser, type Page } from 'playwright-core';
import type { Automation, Progress } from '../ui/automation/api.ts';
import { findBrowser } from './find-browser.ts';
import { servePage } from './serve.ts';

export type Call = <Name extends keyof Automation>(
  name: Name,
  ...parameters: Parameters<Automation[Name]>
) => Promise<Awaited<ReturnType<Automation[Name]>>>;

async function launch(): Promise<Browser> {
  const executablePath = findBrowser();
  if (!executablePath)
    throw new Error('No Chromium, Chrome or Edge was found. Install one, or name it in TABWRIGHT_BROWSER.');
  // The browser runs generated code, so it gets no key in its environment, and its own sandbox where that can work.
  const { TABWRIGHT_API_KEY: _key, ...env } = process.env;
  const options = { executablePath, env, handleSIGINT: false, handleSIGTERM: false };
  const unsandboxed = (): Promise<Browser> => chromium.launch(options);
  const launched =
    process.getuid?.() === 0
      ? unsandboxed()
      : chromium.launch({ ...options, chromiumSandbox: true }).catch(unsandboxed);
  return launched.catch((error: unknown) => {
    throw new Error(`The browser ${executablePath} did not start.`, { cause: error });
  });
}

function callsInto(page: Page): Call {
  return async (name, ...parameters) => {
    const outcome = await page.evaluate(
      async ([method, given]) => {
        try {
          return { value: await (window.tabwright?.[method] as (...all: unknown[]) => unknown)(...given) };
        } catch (error) {
          return { error: (error as Error).message };
        }
      },
      [name, parameters] as [keyof Automation, unknown[]],
    );
    if (outcome.error !== undefined) throw new Error(outcome.error);
    return outcome.value as never;
  };
}

/** Opens the built page in a headless browser. The command has no engine of its own. */
export async function withPage<T>(
  use: (call: Call) => Promise<T>,
  onProgress?: (progress: Progress) => Promise<void>,
): Promise<T> {
  const served = await servePage(0);
  let browser: Browser | undefined;
  try {
    browser = await launch();
    const page = await browser.newPage();
    if (onProgress) await page.exposeFunction('tabwrightProgress', onProgress);
    await page.goto(`${served.url}#/automation`);
    await page.waitForFunction(() => window.tabwright !== undefined);
    return await use(callsInto(page));
  } finally {
    await browser?.close();
    served.close();
  }
}
