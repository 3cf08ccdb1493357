/* eslint-disable svelte/prefer-svelte-reactivity -- these maps are replaced, never changed, and go to a worker */
import type { ProjectFiles } from '../../run/runtime.ts';
import { textOf } from '../../util/text-of.ts';
import { DEFAULT_LANGUAGE, type Scored } from '../../scoring/metrics.ts';
import { isSource, MAIN_FILE } from '../../scoring/sources.ts';
import { detectLanguage } from '../../engine/language.ts';

/** The solution or the reference: pasted text, or files that were opened. */
export class Side {
  view = $state<'source' | 'costs'>('source');
  #pasted = $state('');
  #opened = $state.raw<ProjectFiles | null>(null);
  #picked = $state('');

  constructor(readonly name: 'Solution' | 'Reference') {}

  /** Null while there is nothing to measure. */
  readonly files = $derived.by(
    (): ProjectFiles | null =>
      this.#opened ?? (this.#pasted.trim() ? new Map([[MAIN_FILE[measureDraft.language], this.#pasted]]) : null),
  );

  readonly sources = $derived.by(() =>
    [...(this.files?.keys() ?? [])].filter((path) => isSource(path, measureDraft.language)).sort(),
  );

  get isOpened(): boolean {
    return this.#opened !== null;
  }

  /** The file on show. */
  get path(): string {
    if (!this.#opened) return MAIN_FILE[measureDraft.language];
    return this.#opened.has(this.#picked) ? this.#picked : (this.sources[0] ?? [...this.#opened.keys()][0] ?? '');
  }

  set path(path: string) {
    this.#picked = path;
  }

  get text(): string {
    return textOf(this.#opened?.get(this.path) ?? this.#pasted);
  }

  set text(text: string) {
    if (this.#opened) this.#opened = new Map([...this.#opened, [this.path, text]]);
    else this.#pasted = text;
  }

  open(files: ProjectFiles): void {
    const language = detectLanguage([...files.keys()]);
    if (!language) throw new Error('That holds no Python, TypeScript or JavaScript, other than tests and built code.');
    // The reference stands for the task, so a solution does not change its language.
    if (this === measureDraft.reference || !measureDraft.reference.files) measureDraft.language = language;
    [this.#opened, this.#picked, this.view] = [files, '', 'costs'];
  }

  leaveOut(path: string): void {
    const rest = [...(this.#opened ?? [])].filter(([other]) => other !== path);
    if (rest.length > 0) this.#opened = new Map(rest);
    else this.close();
  }

  /** What was pasted before the files were opened comes back. */
  close(): void {
    [this.#opened, this.view] = [null, 'source'];
  }
}

/** It outlives the screen, so a look elsewhere loses nothing. */
class MeasureDraft {
  language = $state(DEFAULT_LANGUAGE);
  /** The metric by which lines are shaded. */
  shaded = $state<Scored>('cog_complex');
  percentPassed = $state<number | null>(100);
  readonly solution = new Side('Solution');
  readonly reference = new Side('Reference');
}

export const measureDraft: MeasureDraft = new MeasureDraft();
