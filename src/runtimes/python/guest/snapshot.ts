// Fits memory that was saved when the page was built to the browser that it now runs in.
import type { Emscripten } from './emscripten.ts';

const word = ({ HEAPU32 }: Emscripten, address: number): number => HEAPU32[address / 4] ?? 0;

/** Straight into one buffer, whose size is a gzip file's last word. Collecting the pieces would take twice the memory. */
export async function gunzip(packed: Blob): Promise<ArrayBuffer> {
  const bytes = new Uint8Array(new DataView(await packed.slice(-4).arrayBuffer()).getUint32(0, true));
  let filled = 0;
  const write = (piece: Uint8Array): void => {
    bytes.set(piece, filled);
    filled += piece.length;
  };
  await packed.stream().pipeThrough(new DecompressionStream('gzip')).pipeTo(new WritableStream({ write }));
  return bytes.buffer;
}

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
