// Notices when Python touches anything that a checkpoint does not hold. Every way out of WebAssembly is an import.

/** Imports whose only lasting effects are on memory and on files. */
const UNDOABLE = new RegExp(
  `^(${[
    '__syscall_(?!accept|bind|connect|listen|recv|send).*|fd_.*|_(mmap|munmap|msync)_js|_try_fcntl64|_maybe_poll_async',
    'clock_.*|emscripten_(date_now|get_now)|_(timegm|mktime|localtime|gmtime|tzset)_js|random_get',
    'emscripten_(resize_heap|get_heap_max)|_Py_CheckEmscriptenSignals_Helper|_PyEM_TrampolineCall_JS',
    // A job's way in and out, which is text.
    'JsvArray_(New|Get|Push)|js2python(_immutable)?_js|_python2js_(ascii|ucs\\d)|(get|set)_suspender|JsvNoValue_Check',
  ].join('|')})$`,
);

let onTaint: (() => void) | null = null;

/** `listener` hears of the first other import that is called, before that runs. Null stops listening. */
export function listenForTaint(listener: typeof onTaint): void {
  onTaint = listener;
}

export function watchImports(imports: Record<string, unknown>): void {
  for (const [name, imported] of Object.entries(imports)) {
    if (typeof imported !== 'function' || UNDOABLE.test(name)) continue;
    const watched = (...args: unknown[]): unknown => {
      onTaint?.();
      onTaint = null;
      return Reflect.apply(imported, undefined, args);
    };
    // Emscripten keeps a function's signature on it.
    imports[name] = Object.assign(watched, imported);
  }
}
