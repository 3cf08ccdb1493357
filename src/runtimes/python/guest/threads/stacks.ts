// The engine gives a call a stack of 1 MB or less, so deep recursion goes on in a new one, and each thread has its own.
import { FORWARDED_ARGUMENTS } from '../../hooks.ts';
import { jspi, type CApi } from './c-api.ts';

const KB = 1024;
/** How far down its stack a call may be before it moves, before it gets a RecursionError, and at all. */
const MOVE_BYTES = 192 * KB;
const LIMIT_BYTES = 384 * KB;
const STACK_BYTES = 448 * KB;
/** Enough for about as many levels as CPython's own 8 MB. */
const MAX_STACKS = 100;

/** The part of a stack that lies in Python's memory. */
export interface Stack {
  top: number;
  /** How many stacks this thread has filled before this one. */
  depth: number;
  /** Calls move once they are below this. Zero keeps them here. */
  mark: number;
}

/** A stack for each call of a job. The engine's part of it is made by `promising`. */
export class Stacks {
  #current: Stack = { top: 0, depth: 0, mark: 0 };
  readonly #mark: WebAssembly.Global<'i32'>;

  constructor(private readonly api: CApi) {
    this.#mark = api.global('stackMark');
    if (!jspi) return;
    const { promising } = jspi;
    const move = (index: number, ...args: number[]): Promise<number> =>
      this.#onNewStack(() => promising(api.original(index))(...args));
    api.global('onNewStack').value = api.pointerTo(new jspi.Suspending(move), 'i'.repeat(2 + FORWARDED_ARGUMENTS));
  }

  /** Only a call that was entered through `promising` can move. */
  useMain(canMove: boolean): void {
    const top = this.api.c.emscripten_stack_get_base();
    this.#use({ top, depth: 0, mark: canMove ? top - MOVE_BYTES : 0 });
    this.#limit();
  }

  /** Null when there is no memory left. */
  allocate(depth: number): Stack | null {
    const bottom = this.api.c.malloc(STACK_BYTES + 16);
    // Frames are aligned to 16 bytes, and what malloc returns is not.
    const top = (bottom + STACK_BYTES) & ~15;
    if (bottom) this.api.write(top, bottom);
    return bottom ? { top, depth, mark: top - MOVE_BYTES } : null;
  }

  free({ top }: Stack): void {
    this.api.c.free(this.api.read(top));
  }

  enter(stack: Stack): void {
    this.#use(stack);
    this.api.stackPointer.value = stack.top;
  }

  /** Returns what comes back to this very place. */
  save(): () => void {
    const [stack, pointer] = [this.#current, this.api.stackPointer.value];
    return () => {
      this.#use(stack);
      this.api.stackPointer.value = pointer;
    };
  }

  /** Tells CPython where `state`'s thread must raise RecursionError. */
  limit(state: number): void {
    this.api.c.PyUnstable_ThreadState_SetStackProtection(state, this.#current.top - LIMIT_BYTES, LIMIT_BYTES);
  }

  #limit(): void {
    this.limit(this.api.c.PyThreadState_GetUnchecked());
  }

  #use(stack: Stack): void {
    this.#current = stack;
    this.#mark.value = stack.mark;
  }

  async #onNewStack(call: () => Promise<number>): Promise<number> {
    const comeBack = this.save();
    const { depth } = this.#current;
    const stack = depth < MAX_STACKS ? this.allocate(depth + 1) : null;
    // With no stack to be had, the rest of this one is used up.
    if (stack) this.enter(stack);
    else this.#use({ ...this.#current, mark: 0 });
    this.#limit();
    try {
      return await call();
    } finally {
      comeBack();
      this.#limit();
      if (stack) this.free(stack);
    }
  }
}
