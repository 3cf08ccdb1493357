// Gives Pyodide's WebAssembly the hooks that threads and deep recursion need. See docs/python-threads.md.
import { FORWARDED_ARGUMENTS, globalName, HOOKS, originalName, type Hook } from '../src/runtimes/python/hooks.ts';
import { encodeNumber, I32, Reader, WasmModule } from './wasm-module.ts';

/** At least what one level of recursion takes of the engine's own stack, wrappers included. */
const FRAME_BYTES = { python: 768, other: 256 };
/** C functions move later than Python's, or a loop that ran just at the mark would move for each of its calls. */
const LATER_BYTES = 65_536;
/** A shorter function holds nothing but the check, which the compiler left out of line. */
const BARE_CHECK_BYTES = 64;

const instruction =
  (code: number) =>
  (operand: number): number[] => [code, ...encodeNumber(operand)];
const call = instruction(0x10);
const local = instruction(0x20);
const get = instruction(0x23);
const set = instruction(0x24);
const constant = instruction(0x41);
const callPointer = (type: number): number[] => [0x11, ...encodeNumber(type), 0];
const [END, RETURN, DROP, IS_ZERO, IS_BELOW, IS_ZERO_64] = [0x0b, 0x0f, 0x1a, 0x45, 0x49, 0x50];
const [ADD, SUBTRACT, MULTIPLY] = [0x6a, 0x6b, 0x6c];
const returnIf = (condition: number[], code: number[]): number[] => [...condition, 0x04, 0x40, ...code, RETURN, END];
const body = (...code: number[][]): number[] => [0, ...code.flat(), END];

/** This one is not exported, but is what `PyEval_RestoreThread` ends by calling. */
function findAttach(module: WasmModule): number {
  const last = new Reader(module.function(module.exported('PyEval_RestoreThread')).body.subarray(-4));
  if (last.byte() !== 0x10) throw new Error('PyEval_RestoreThread does not end with a call');
  return last.number();
}

function addHook(module: WasmModule, name: Hook): void {
  const index = name === '_PyThreadState_Attach' ? findAttach(module) : module.exported(name);
  const { type, parameters } = module.function(index);
  const args = parameters.flatMap((_, position) => local(position));
  const pointer = get(module.addGlobal(globalName(name)));
  // Each write to a file tries a lock with no timeout, which needs no help.
  const mayWait = name === 'PyThread_acquire_lock_timed' ? [...local(1), IS_ZERO_64, IS_ZERO, MULTIPLY] : [];
  module.wrap(index, originalName(name), (original) =>
    body(returnIf([...pointer, ...mayWait], [...args, ...pointer, ...callPointer(type)]), args, call(original)),
  );
}

/**
 * CPython measures recursion on the stack in its own memory, which many functions never touch. The engine's stack,
 * which it cannot see, runs out first. So each function that checks for recursion now takes its share of both.
 */
function chargeRecursion(module: WasmModule): void {
  const stackPointer = module.exported('__stack_pointer');
  const mark = get(module.addGlobal(globalName('stackMark')));
  const onNewStack = get(module.addGlobal(globalName('onNewStack')));
  const forwarded = Array.from({ length: FORWARDED_ARGUMENTS }, () => I32);
  const forwardingType = module.addType({ parameters: [I32, ...forwarded], results: [I32] });
  const [evaluate, free] = [module.exported('_PyEval_EvalFrameDefault'), module.exported('_Py_Dealloc')];
  const callers = (index: number): number[] => module.functionsHolding(call(index));
  const checking = ['_Py_CheckRecursiveCall', 'Py_EnterRecursiveCall']
    .flatMap((check) => callers(module.exported(check)))
    .flatMap((index) => (module.function(index).body.length < BARE_CHECK_BYTES ? callers(index) : index));

  for (const index of new Set([evaluate, free, ...checking])) {
    const { parameters, results } = module.function(index);
    const args = parameters.flatMap((_, position) => local(position));
    const bytes = index === evaluate ? FRAME_BYTES.python : FRAME_BYTES.other;
    const move = (direction: number): number[] => [
      ...get(stackPointer),
      ...constant(bytes),
      direction,
      ...set(stackPointer),
    ];
    const isDeep = [...get(stackPointer), ...constant(index === evaluate ? 0 : LATER_BYTES), ADD, ...mark, IS_BELOW];
    const padding = forwarded.slice(parameters.length).flatMap(() => constant(0));
    const forward = [...constant(index), ...args, ...padding, ...onNewStack, ...callPointer(forwardingType)];
    // Near its limit, CPython frees objects in a loop by itself.
    const canMove =
      index !== free && parameters.length <= forwarded.length && [...parameters, ...results].every((t) => t === I32);
    const moving = canMove ? returnIf(isDeep, results.length > 0 ? forward : [...forward, DROP]) : [];
    module.wrap(index, originalName(index), (original) =>
      body(moving, move(SUBTRACT), args, call(original), move(ADD)),
    );
  }
}

export function hookInterpreter(binary: Buffer): Buffer {
  const module = new WasmModule(binary);
  chargeRecursion(module);
  for (const name of HOOKS) addHook(module, name);
  return module.toBinary();
}
