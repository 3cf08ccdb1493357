import { readProject } from '../../../run/contents.ts';
import type { Script, ScriptResult } from '../../../run/runtime.ts';
import { messageOf } from '../../../util/message-of.ts';
import { loadEngine } from '../../app/lazy.ts';
import { checkSecondsOf } from '../check-here.ts';
import type { RunView } from '../run-view.svelte.ts';

const REMOUNT_MS = 2000;

/** The Console's script. It outlives its pane, which is made anew when the window changes its layout. */
class ConsoleRun {
  chosen = $state<string | null>(null);
  running = $state.raw<AbortController | null>(null);
  output = $state('');
  ending = $state.raw<Omit<ScriptResult, 'output'> | null>(null);
  #panes = 0;

  constructor(private readonly run: RunView) {
    this.chosen = run.path;
  }

  /** Gives what to call when the pane goes. The script is stopped unless another pane follows. */
  show(): () => void {
    this.#panes++;
    return () => void setTimeout(() => --this.#panes === 0 && this.running?.abort(), REMOUNT_MS);
  }

  async execute(script: Pick<Script, 'path' | 'args' | 'stdin'>): Promise<void> {
    if (this.running) return;
    const { run } = this;
    const { signal } = (this.running = new AbortController());
    [this.output, this.ending] = ['', null];
    const onOutput = (soFar: string): void => {
      if (!this.running || this.running.signal === signal) this.output = soFar;
    };
    try {
      const limits = { seconds: checkSecondsOf(run), signal, onOutput };
      const files = await readProject(run.state.files, run.session.journal.read);
      const runtime = await (await loadEngine()).runtimes.get(run.runtimeChoice);
      const { output, ...ending } = await runtime.run(files, script, limits);
      [this.output, this.ending] = [output, ending];
    } catch (error) {
      this.ending = { exitCode: null, aborted: signal.aborted ? 'Stopped.' : messageOf(error) };
    }
    this.running = null;
  }
}

const consoles = new WeakMap<RunView, ConsoleRun>();

export function consoleOf(run: RunView): ConsoleRun {
  const known = consoles.get(run) ?? new ConsoleRun(run);
  consoles.set(run, known);
  return known;
}
