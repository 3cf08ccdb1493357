// What scripts/hook-interpreter.ts adds to Pyodide's WebAssembly, and guest/threads/ uses.

/** The C functions that JavaScript can take the place of. Pyodide's are made for a single thread. */
export const HOOKS = [
  'PyThread_start_joinable_thread',
  'PyThread_get_thread_ident',
  'PyThread_get_thread_ident_ex',
  'PyThread_acquire_lock_timed',
  'Py_MakePendingCalls',
  '_PySemaphore_Wait',
  '_PyThreadState_Attach',
  'emscripten_thread_sleep',
] as const;

export type Hook = (typeof HOOKS)[number];

// Emscripten puts other exports in its function table, which would move the pointers that snapshots hold.
const PREFIX = '__em_js__tabwright';

/** A hooked function as it was, by its name. One that may recurse goes by its index. */
export const originalName = (hooked: Hook | number): string => `${PREFIX}_original_${hooked}`;

/**
 * A hook's global holds a pointer to its replacement, or zero. Once the stack pointer is below `stackMark`, a function
 * that may recurse is handed, with its index and arguments, to the one that `onNewStack` points to.
 */
export const globalName = (name: Hook | 'stackMark' | 'onNewStack'): string => `${PREFIX}_${name}`;

/** How many arguments follow the index. */
export const FORWARDED_ARGUMENTS = 8;
