// A worker has one realm, so only what needs no second one is here.
import { evaluate } from '../../../modules/evaluate.ts';
import { refuse } from '../missing.ts';

const DONT_CONTEXTIFY = Symbol('vm_context_no_contextify');

export const vm = {
  constants: { DONT_CONTEXTIFY },
  runInThisContext: (code: string, options?: string | { filename?: string }): unknown =>
    evaluate(code, (typeof options === 'string' ? options : options?.filename) ?? 'evalmachine.<anonymous>'),
  // jsdom makes its window so, and then fetches the language's own globals from it.
  createContext: (given: unknown): object => (given === DONT_CONTEXTIFY ? {} : refuse('vm.createContext')),
  runInContext(code: string, context: object): unknown {
    if (code === 'this') return context;
    return /^\w+$/.test(code) ? Reflect.get(globalThis, code) : refuse('Running a script in another context');
  },
};
