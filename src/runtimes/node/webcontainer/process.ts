import type { WebContainerProcess } from '@webcontainer/api';
import { unlessAborted } from '../../unless-aborted.ts';
import { JobAborted } from '../../sandbox/sandbox.ts';
import { inTime } from './in-time.ts';

// eslint-disable-next-line no-control-regex -- terminal codes begin with a control character
const TERMINAL_CODES = /\u001B\[[\d;?]*[ -/]*[@-~]|\r/g;

export function plainText(text: string): string {
  return text.replaceAll(TERMINAL_CODES, '');
}

export function readOutput(process: WebContainerProcess, write: (text: string) => void): void {
  process.output.pipeTo(new WritableStream({ write })).catch(() => undefined);
}

export async function kill(process: WebContainerProcess): Promise<void> {
  process.kill();
  await inTime(process.exit, 10, 'end a process');
}

/** Waits for what a process is to bring about, and kills it if that takes too long or the signal fires. */
export async function orKill<T>(
  process: WebContainerProcess,
  work: Promise<T>,
  { seconds, signal }: { seconds: number; signal?: AbortSignal },
): Promise<T> {
  const late = new AbortController();
  const timer = setTimeout(() => late.abort(new JobAborted('timeout', `Timed out after ${seconds} s`)), seconds * 1000);
  try {
    signal?.throwIfAborted();
    return await unlessAborted(work, AbortSignal.any([late.signal, ...(signal ? [signal] : [])]));
  } catch (error) {
    await kill(process);
    throw error;
  } finally {
    clearTimeout(timer);
  }
}
