import { unlessAborted } from '../../unless-aborted.ts';
import { ContainerLost } from './container-lost.ts';

/** A call to a WebContainer that has died, or never started, does not settle. */
export async function inTime<T>(work: Promise<T>, seconds = 60, what = 'answer', advice = ''): Promise<T> {
  const late = new AbortController();
  const reason = new ContainerLost(`WebContainers did not ${what} within ${seconds} s`, advice);
  const timer = setTimeout(() => late.abort(reason), seconds * 1000);
  return unlessAborted(work, late.signal).finally(() => clearTimeout(timer));
}
