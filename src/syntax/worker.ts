// Reading code never runs it, so this is an ordinary worker, outside the sandbox.
import { fetchWasm, GRAMMAR_URLS } from '../util/grammar-files.ts';
import { messageOf } from '../util/message-of.ts';
import { SyntaxReader } from './reader.ts';

export type Job =
  | { ask: 'outline' | 'errors'; path: string; text: string }
  | { ask: 'tests'; path: string; files: ReadonlyMap<string, string> };

const reader = new SyntaxReader((name) => fetchWasm(name, GRAMMAR_URLS[name]));

addEventListener('message', ({ data: job }: MessageEvent<Job>) => {
  const reading = job.ask === 'tests' ? reader.tests(job.path, job.files) : reader[job.ask](job.path, job.text);
  reading.then((value) => postMessage({ value })).catch((error: unknown) => postMessage({ failure: messageOf(error) }));
});
