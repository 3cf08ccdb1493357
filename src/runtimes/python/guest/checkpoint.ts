// Takes an interpreter back to how it was before a job, which is far quicker than starting another.
import { saveDisk } from './disk.ts';
import type { Emscripten } from './emscripten.ts';

/** WebAssembly memory never shrinks, so an interpreter that has grown by more is better replaced. */
const MAX_GROWTH_BYTES = 64e6;

/** The JavaScript values that Python holds. Letting go of one empties its slot without calling any import. */
function heldValues(module: Emscripten): unknown[] {
  const values: unknown[] = [];
  try {
    for (;;) values.push(module.__hiwire_get(values.length));
  } catch {
    // The table does not tell its size.
    return values;
  }
}

/** Returns what rolls back, or throws where it cannot. It does not cover what taint.ts watches for. */
export function saveCheckpoint(module: Emscripten): () => void {
  const heap = module.HEAPU8.slice(0, module._sbrk(0));
  const values = heldValues(module);
  const restoreDisk = saveDisk(module.FS);
  return () => {
    if (module.HEAPU8.length - heap.length > MAX_GROWTH_BYTES) throw new Error('The memory has grown too much');
    restoreDisk();
    module.HEAPU8.set(heap);
    module.HEAPU8.fill(0, heap.length);
    for (const [slot, value] of values.entries()) module.__hiwire_set(slot, value);
  };
}
