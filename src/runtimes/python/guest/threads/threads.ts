// Stands in for the operating system's threads, beneath CPython's own `_thread`, locks and GIL.
import type { PyodideAPI } from 'pyodide';
import { HOOKS, type Hook } from '../../hooks.ts';
import { CApi, jspi, type Linker } from './c-api.ts';
import { Scheduler } from './scheduler.ts';
import { Stacks } from './stacks.ts';

/** Where fields lie in CPython 3.14's structures. */
const OFFSET = { evalBreaker: 12, semaphoreCount: 72, bootState: 0, bootHandle: 16, hasSystemHandle: 28 };
const GIL_DROP_REQUEST = 1;
const PARK = { ok: 0, interrupted: -3 };
/** CPython asks for signals every 50 calls or turns of a loop, and the clock is too slow to read each time. */
const POLLS_PER_CLOCK_READING = 8;
const DEADLOCK = 'This would wait for ever: no thread is left that could wake it';
const NEEDED_ALONE: Hook[] = ['PyThread_start_joinable_thread', '_PySemaphore_Wait'];

/** The job, or a child that it runs in this interpreter. */
interface Process {
  mainIdent: number;
  killedAt: number;
  leave?: () => void;
}

/** The errors in launch.py that can end a wait. */
type Interruption = 'Deadlock' | 'Killed';

const after = (milliseconds: number): number => (milliseconds < 0 ? Infinity : performance.now() + milliseconds);

export class Threads {
  readonly #api: CApi;
  readonly #stacks: Stacks;
  readonly #scheduler: Scheduler;
  readonly #pointers: Record<Hook, number>;
  readonly #attach: (state: number) => void;
  /** The running thread's. */
  #ident: number;
  #lastIdent: number;
  #process: Process;
  #interruption: Interruption = 'Deadlock';
  #turn = { milliseconds: 0, end: 0, polls: 0 };
  #browsersWork: Promise<unknown> | null = null;
  #crash: (error: unknown) => void = () => undefined;

  constructor(private readonly pyodide: PyodideAPI) {
    const api = (this.#api = new CApi(Reflect.get(pyodide, '_module') as Linker));
    this.#stacks = new Stacks(api);
    this.#scheduler = new Scheduler({ now: () => performance.now(), sleep: api.original('emscripten_thread_sleep') });
    this.#attach = api.original('_PyThreadState_Attach');
    this.#ident = this.#lastIdent = api.original('PyThread_get_thread_ident')();
    this.#process = { mainIdent: this.#ident, killedAt: Infinity };
    const waiting = (callable: object, signature: string): number =>
      jspi ? api.pointerTo(new jspi.Suspending(callable), signature) : 0;
    this.#pointers = {
      PyThread_start_joinable_thread: api.pointerTo(this.#start.bind(this), 'iiiii'),
      PyThread_get_thread_ident: api.pointerTo(() => this.#ident, 'i'),
      PyThread_get_thread_ident_ex: api.pointerTo(() => BigInt(this.#ident), 'j'),
      PyThread_acquire_lock_timed: waiting(this.#acquireLock.bind(this), 'iiji'),
      Py_MakePendingCalls: api.pointerTo(this.#raiseInterruption.bind(this), 'i'),
      _PySemaphore_Wait: jspi
        ? waiting(this.#waitForSemaphore.bind(this), 'iiji')
        : api.pointerTo(this.#waitAlone.bind(this), 'iiji'),
      _PyThreadState_Attach: waiting(this.#takeGil.bind(this), 'vi'),
      emscripten_thread_sleep: waiting(this.#sleep.bind(this), 'vd'),
    };
    this.#stacks.useMain(false);
  }

  /** Threads run only within this. `job` must enter Python through `promising` where the browser has that. */
  async run<Result>(job: () => Result | Promise<Result>): Promise<Result> {
    const crashed = new Promise<never>((_, reject) => (this.#crash = reject));
    this.#stacks.useMain(jspi !== null);
    this.#setHooks(NEEDED_ALONE);
    if (this.#scheduler.hasWaiters) this.#share();
    const result = await Promise.race([job(), crashed]);
    this.#setHooks([]);
    this.#stacks.useMain(false);
    return result;
  }

  /** Whether the running job can let the browser's own event loop turn. */
  get canPause(): boolean {
    return jspi !== null && this.#api.global('_PySemaphore_Wait').value !== 0;
  }

  /** Whichever thread sleeps next waits for `work` first. No other runs meanwhile. */
  finishInNextSleep(work: Promise<unknown>): void {
    this.#browsersWork = Promise.all([this.#browsersWork, work]).catch(this.#crash);
    this.#api.global('emscripten_thread_sleep').value = this.#pointers.emscripten_thread_sleep;
  }

  /** The threads that wait will never run again. */
  forget(): void {
    this.#scheduler.setWaitersAside();
  }

  /** What Python may ask for. */
  readonly functions = {
    /** A child runs in this interpreter, so its parent's threads must keep still meanwhile. Its own end with it. */
    enterProcess: (): void => {
      const [parent, bringBack] = [this.#process, this.#scheduler.setWaitersAside()];
      const leave = (): void => {
        bringBack();
        this.#process = parent;
      };
      this.#process = { mainIdent: this.#ident, killedAt: parent.killedAt, leave };
    },
    limitProcess: (milliseconds: number): void => {
      this.#process.killedAt = Math.min(this.#process.killedAt, after(Math.max(milliseconds, 0)));
    },
    endOtherThreads: (): void => this.forget(),
    leaveProcess: (): void => this.#process.leave?.(),
  };

  #setHooks(wanted: readonly Hook[]): void {
    for (const name of HOOKS) this.#api.global(name).value = wanted.includes(name) ? this.#pointers[name] : 0;
    if (wanted.length === 0) this.#setPoller(undefined);
  }

  /** Until a second thread starts, none of this costs anything. */
  #share(): void {
    this.#setHooks(HOOKS.filter((name) => name !== 'Py_MakePendingCalls'));
    this.#setPoller(Object.defineProperty({}, 0, { get: () => this.#poll(), set: () => undefined }));
  }

  /** CPython reads the first item of this, to learn of a signal. */
  #setPoller(poller: object | undefined): void {
    this.pyodide.setInterruptBuffer(poller as Int32Array);
  }

  /** Asks a thread whose time is up for the GIL, as another thread would. There is never a signal. */
  #poll(): number {
    const turn = this.#turn;
    if (++turn.polls % POLLS_PER_CLOCK_READING !== 0 || performance.now() < turn.end) return 0;
    turn.end = after(turn.milliseconds);
    const state = this.#api.c.PyThreadState_GetUnchecked();
    if (state && this.#scheduler.hasReadyWaiter)
      this.#api.write(state + OFFSET.evalBreaker, this.#api.read(state + OFFSET.evalBreaker) | GIL_DROP_REQUEST);
    return 0;
  }

  #start(routine: number, boot: number, identAt: number): number {
    const api = this.#api;
    const stack = this.#stacks.allocate(0);
    if (!stack || !jspi) return -1;
    const ident = ++this.#lastIdent;
    api.write(identAt, ident);
    api.write(identAt + 4, 0);
    const interval = api.c.PyObject_CallNoArgs(api.attribute('sys', 'getswitchinterval'));
    this.#turn.milliseconds = api.c.PyFloat_AsDouble(interval) * 1000;
    api.c.Py_DecRef(interval);
    this.#turn.end = after(this.#turn.milliseconds);
    this.#share();

    const enter = jspi.promising(api.functionAt(routine));
    const run = async (): Promise<void> => {
      // The thread that hands over must have left WebAssembly first.
      await Promise.resolve();
      this.#beginTurn(ident);
      this.#stacks.enter(stack);
      this.#stacks.limit(api.read(boot + OFFSET.bootState));
      // Joining the system's thread is compiled to fail, and CPython has waited for its end by then.
      api.write(api.read(boot + OFFSET.bootHandle) + OFFSET.hasSystemHandle, 0);
      await enter(boot);
      this.#scheduler.resumeNext();
      this.#stacks.free(stack);
    };
    const resume = (): void => void run().catch((error: unknown) => this.#crash(error));
    this.#scheduler.add({ isReady: () => true, deadline: Infinity, isMain: false, resume });
    return 0;
  }

  #beginTurn(ident: number): void {
    this.#ident = ident;
    this.#turn.end = after(this.#turn.milliseconds);
  }

  /** Lets the other threads run. Resolves to whether none of them can ever make `isReady` true. */
  async #wait(isReady: () => boolean, deadline: number): Promise<boolean> {
    const { c } = this.#api;
    const ident = this.#ident;
    const errno = this.#api.read(c.__errno_location());
    const state = c.PyThreadState_GetUnchecked() && c.PyEval_SaveThread();
    const comeBack = this.#stacks.save();
    const isDeadlocked = await new Promise<boolean>((resume) => {
      this.#scheduler.add({ isReady, deadline, isMain: ident === this.#process.mainIdent, resume });
      this.#scheduler.resumeNext();
    });
    comeBack();
    this.#beginTurn(ident);
    if (state) this.#attach(state);
    this.#api.write(c.__errno_location(), errno);
    return isDeadlocked;
  }

  /** Wherever CPython lets go of the GIL, as it does for files and queries, those that wait for it go first. */
  async #takeGil(state: number): Promise<void> {
    if (this.#scheduler.hasReadyWaiter) await this.#wait(() => true, Infinity);
    this.#attach(state);
  }

  async #sleep(milliseconds: number): Promise<void> {
    const { c } = this.#api;
    const state = c.PyGILState_GetThisThreadState();
    await this.#browsersWork;
    this.#browsersWork = null;
    await this.#wait(() => false, after(Math.max(milliseconds, 0)));
    if (c.PyThreadState_GetUnchecked()) return;
    // A callback, as from SQLite, takes the state that was last attached for its own.
    this.#attach(state);
    c.PyEval_SaveThread();
  }

  /** Locks, joins and queues all come down to this. */
  async #waitForSemaphore(semaphore: number, nanoseconds: bigint): Promise<number> {
    const isRaised = (): boolean => this.#api.read(semaphore + OFFSET.semaphoreCount) > 0;
    return this.#endWait(semaphore, await this.#wait(isRaised, this.#deadlineIn(nanoseconds)));
  }

  #waitAlone(semaphore: number, nanoseconds: bigint): number {
    const deadline = this.#deadlineIn(nanoseconds);
    if (deadline < Infinity) this.#api.original('emscripten_thread_sleep')(deadline - performance.now());
    return this.#endWait(semaphore, deadline === Infinity);
  }

  get #killedAt(): number {
    return this.#ident === this.#process.mainIdent ? this.#process.killedAt : Infinity;
  }

  #deadlineIn(nanoseconds: bigint): number {
    return Math.min(after(Number(nanoseconds) / 1e6), this.#killedAt);
  }

  #endWait(semaphore: number, isDeadlocked: boolean): number {
    const status = this.#api.original('_PySemaphore_Wait')(semaphore, 0n, 0);
    if (status === PARK.ok || !(isDeadlocked || performance.now() >= this.#killedAt)) return status;
    // A wait that was interrupted looks for a signal handler's error next.
    this.#interruption = isDeadlocked ? 'Deadlock' : 'Killed';
    this.#api.global('Py_MakePendingCalls').value = this.#pointers.Py_MakePendingCalls;
    return PARK.interrupted;
  }

  /** The older kind of lock, which guards files and compressors. Its first byte says whether it is held. */
  async #acquireLock(lock: number, microseconds: bigint): Promise<number> {
    const isFree = (): boolean => (this.#api.read(lock) & 0xff) === 0;
    const deadline = after(Number(microseconds) / 1000);
    // Its callers take no error.
    if (!isFree() && (await this.#wait(isFree, deadline))) throw new Error(DEADLOCK);
    return this.#api.original('PyThread_acquire_lock_timed')(lock, 0n, 0);
  }

  #raiseInterruption(): number {
    const api = this.#api;
    api.global('Py_MakePendingCalls').value = 0;
    const error = api.attribute('_tabwright.launch', this.#interruption);
    api.withText(this.#interruption === 'Deadlock' ? DEADLOCK : '', (text) => api.c.PyErr_SetString(error, text));
    return -1;
  }
}
