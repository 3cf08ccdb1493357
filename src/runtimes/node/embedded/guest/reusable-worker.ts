// Runs one process after another. Each evaluates the runtime anew, and is spared compiling it and the packages.
import type { Carried } from '../../modules/carried.ts';
import { saveRealm } from './realm.ts';

/** Gives what ends the process, which says whether nothing of it can run again. */
type Start = (port: MessagePort, carried: Carried) => () => boolean;
type Job = { job: 'load'; input: string } | { job: 'open'; input: { port: MessagePort } } | { job: 'reset' };

const EXPORT = /export\s*\{\s*([\w$]+) as default\s*\};?\s*$/;

export default function start(port: MessagePort): void {
  const [later, listen, post] = [setTimeout.bind(self), addEventListener.bind(self), port.postMessage.bind(port)];
  const globalEval = eval;
  const carried: Carried = new Map();
  let listening = new AbortController();
  self.addEventListener = (type: string, listener: EventListenerOrEventListenerObject): void =>
    listen(type, listener, { signal: listening.signal });
  const restoreRealm = saveRealm();
  let evaluateRuntime: (() => Start) | undefined;
  let end: ReturnType<Start> | undefined;

  function reset(): void {
    const isQuiet = end?.() ?? false;
    // Promise callbacks and messages that were on their way run first.
    later(() => {
      const isClean = isQuiet && restoreRealm();
      listening.abort();
      listening = new AbortController();
      post(isClean ? { type: 'done', value: null } : { type: 'crashed', message: 'It cannot be reused' });
    });
  }

  port.onmessage = ({ data }: MessageEvent<Job>) => {
    if (data.job === 'reset') {
      reset();
      return;
    }
    if (data.job === 'open') end = evaluateRuntime?.()(data.input.port, carried);
    else
      evaluateRuntime = globalEval(
        `(function () {'use strict';${data.input.replace(EXPORT, ';return $1')}\n})\n//# sourceURL=blob:runtime`,
      ) as () => Start;
    post({ type: 'done', value: null });
  };
}
