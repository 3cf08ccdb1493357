// Measuring reads code and never runs it, so this is an ordinary worker, outside the sandbox.
import ruff from '@astral-sh/ruff-wasm-web/ruff_wasm_bg.wasm?url';
import { announceFetches } from '../util/app-files.ts';
import { fetchWasm, GRAMMAR_URLS } from '../util/grammar-files.ts';
import type { WorkerAnswer } from '../util/lazy-worker.ts';
import { messageOf } from '../util/message-of.ts';
import type { ProjectFiles } from '../run/runtime.ts';
import { Measurer } from './measurer.ts';
import type { Language, Measurement } from './metrics.ts';

export interface Job {
  files: ProjectFiles;
  language: Language;
}
type Answer = WorkerAnswer<Measurement>;

announceFetches();

const measurer = new Measurer((name) => fetchWasm({ ...GRAMMAR_URLS, ruff }[name]));

addEventListener('message', ({ data: { files, language } }: MessageEvent<Job>) => {
  void measurer
    .measure(files, language)
    .then(
      (value): Answer => ({ value, isSpent: measurer.isSpent }),
      (error: unknown): Answer => ({ failure: messageOf(error) }),
    )
    .then((answer) => postMessage(answer));
});
