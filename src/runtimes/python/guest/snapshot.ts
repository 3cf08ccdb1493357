// Fits memory that was saved when the page was built to the browser that it now runs in.
import type { Emscripten } from './emscripten.ts';

const word = ({ HEAPU32 }: Emscripten, address: number): number => HEAPU32[address / 4] ?? 0;

/** Call this before the snapshot is copied in, and what it returns afterwards. */
export function makeRoom(module: Emscripten, bytes: number): () => void {
  if (bytes > module.HEAPU8.length) module.growMemory(bytes);
  // Where the engine allows it, Python calls C functions through a quicker stub, which was set up just now.
  const trampolineAt = module.__PyRuntime + word(module, module.__PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET);
  const trampoline = word(module, trampolineAt);
  return () => {
    module.HEAPU32[trampolineAt / 4] = trampoline;
    // The C library asks for the time zone only once.
    const { _timezone, _daylight, _tzname } = module;
    module.__tzset_js(_timezone, _daylight, word(module, _tzname), word(module, _tzname + 4));
  };
}
