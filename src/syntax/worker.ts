// Reading code never runs it, so this is an ordinary worker, outside the sandbox.
import { announceFetches } from '../util/app-files.ts';
import { fetchWasm, GRAMMAR_URLS } from '../util/grammar-files.ts';
import { messageOf } from '../util/message-of.ts';
import { SyntaxReader } from './reader.ts';

export type Job =
  | { ask: 'outline' | 'errors' | 'surface'; path: string; text: string }
  | { ask: 'probed'; path: string; text: string; firstId: number | null }
  | { ask: 'withoutTest'; path: string; text: string; id: string }
  | { ask: 'tests'; path: string; files: ReadonlyMap<string, string> };

announceFetches();

const reader = new SyntaxReader((name) => fetchWasm(GRAMMAR_URLS[name]));

function read(job: Job): Promise<unknown> {
  if (job.ask === 'tests') return reader.tests(job.path, job.files);
  if (job.ask === 'withoutTest') return reader.withoutTest(job.path, job.text, job.id);
  return job.ask === 'probed' ? reader.probed(job.path, job.text, job.firstId) : reader[job.ask](job.path, job.text);
}

addEventListener('message', ({ data: job }: MessageEvent<Job>) => {
  read(job)
    .then((value) => postMessage({ value }))
    .catch((error: unknown) => postMessage({ failure: messageOf(error) }));
});
