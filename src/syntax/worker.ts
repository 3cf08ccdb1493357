// Reading code never runs it, so this is an ordinary worker, outside the sandbox.
import { announceFetches } from '../util/app-files.ts';
import { fetchWasm, GRAMMAR_URLS } from '../util/grammar-files.ts';
import { messageOf } from '../util/message-of.ts';
import { SyntaxReader } from './reader.ts';

export type Job =
  | { ask: 'outline' | 'errors'; path: string; text: string }
  | { ask: 'tests'; path: string; files: ReadonlyMap<string, string> };

announceFetches();

const reader = new SyntaxReader((name) => fetchWasm(GRAMMAR_URLS[name]));

addEventListener('message', ({ data: job }: MessageEvent<Job>) => {
  const reading = job.ask === 'tests' ? reader.tests(job.path, job.files) : reader[job.ask](job.path, job.text);
  reading.then((value) => postMessage({ value })).catch((error: unknown) => postMessage({ failure: messageOf(error) }));
});
