import { configureAPIKey, WebContainer } from '@webcontainer/api';
import type { Downloads } from '../../downloads.ts';
import { downloadStripper } from '../packages.ts';
import { ContainerLost } from './container-lost.ts';
import { Container, type OnInstall } from './container.ts';
import { inTime } from './in-time.ts';
import { scriptProblem, testProblem } from './self-check.ts';
import { WebContainerExecutor } from './webcontainer-executor.ts';

const BOOT_SECONDS = 10;
const SELF_CHECK_SECONDS = 45;
/** It must match the page's own Cross-Origin-Embedder-Policy. */
const COEP = 'credentialless';

/** The client never notices that its host is out of reach. A request of our own finds that out at once. */
async function failIfUnreachable(): Promise<never> {
  const { WEBCONTAINER_API_IFRAME_URL: host = 'https://stackblitz.com' } = globalThis as {
    WEBCONTAINER_API_IFRAME_URL?: string;
  };
  const url = new URL(`/headless?coep=${COEP}`, host);
  await fetch(url, { mode: 'no-cors', credentials: 'omit' }).catch(() => {
    throw new ContainerLost(`WebContainers could not be loaded from ${url.host}`);
  });
  return new Promise(() => undefined);
}

async function prepare(api: WebContainer, downloads: Downloads, onInstall: OnInstall): Promise<WebContainerExecutor> {
  const container = await Container.open(api, onInstall);
  const executor = new WebContainerExecutor(container);
  const inScript = await scriptProblem(executor);
  if (inScript !== null) throw new ContainerLost('WebContainers failed to run a script in a self-check', inScript);
  if ((await testProblem(executor)) === null) return executor;
  await container.addStripper(await (await downloadStripper(downloads)).text());
  const inTests = await testProblem(executor);
  if (inTests === null) return executor;
  throw new ContainerLost('WebContainers failed to run node --test in a self-check', inTests);
}

/** StackBlitz turns a site away with a page that we cannot read, so all that we see is that nothing starts. */
function bootAdvice(apiKey: string): string {
  const key = apiKey
    ? `Check that the API key in Settings is enabled at StackBlitz, and allows ${location.origin}.`
    : `StackBlitz may want an API key for ${location.origin}, which you can enter in the page’s Settings.`;
  return `${key} A slow connection, a content blocker or blocked third-party storage can also stop them.`;
}

/** A WebContainer that has been seen to tell a passing test from a failing one. */
export async function boot(downloads: Downloads, apiKey: string, onInstall: OnInstall): Promise<WebContainerExecutor> {
  if (apiKey) configureAPIKey(apiKey);
  const booting = WebContainer.boot({ coep: COEP, workdirName: 'tabwright' });
  try {
    const api = await inTime(Promise.race([booting, failIfUnreachable()]), BOOT_SECONDS, 'start', bootAdvice(apiKey));
    return await inTime(prepare(api, downloads, onInstall), SELF_CHECK_SECONDS, 'finish a self-check');
  } catch (error) {
    // Also frees one that comes up too late.
    booting.then((api) => api.teardown()).catch(() => undefined);
    throw error;
  }
}
