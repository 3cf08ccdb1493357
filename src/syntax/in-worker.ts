import type { Syntax } from '../run/syntax.ts';
import { LazyWorker } from '../util/lazy-worker.ts';
import type { Job } from './worker.ts';

const worker = new LazyWorker<Job>(
  'Reading the code',
  () => new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }),
);

export const syntax: Syntax = {
  outline: (path, text) => worker.run({ ask: 'outline', path, text }),
  errors: (path, text) => worker.run({ ask: 'errors', path, text }),
  tests: (path, files) => worker.run({ ask: 'tests', path, files }),
  withoutTest: (path, text, id) => worker.run({ ask: 'withoutTest', path, text, id }),
  surface: (path, text) => worker.run({ ask: 'surface', path, text }),
  probed: (path, text, firstId) => worker.run({ ask: 'probed', path, text, firstId }),
};
