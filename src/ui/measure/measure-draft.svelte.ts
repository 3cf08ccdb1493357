/* eslint-disable svelte/prefer-svelte-reactivity -- these maps are replaced, never changed, and go to a worker */
import { z } from 'zod';
import { language } from '../../experiments/tasks/task.ts';
import { fromStored, toStored } from '../../run/binary.ts';
import type { ProjectFiles } from '../../run/runtime.ts';
import { textOf } from '../../util/text-of.ts';
import { DEFAULT_LANGUAGE, SCORED } from '../../scoring/metrics.ts';
import { isSource, MAIN_FILE } from '../../scoring/sources.ts';
import { detectLanguage } from '../../engine/language.ts';
import { typedNumber } from '../app/stored.ts';
import { firstWithSecret } from '../../secrets/index.ts';
import { KeptDraft } from '../experiments/kept-draft.svelte.ts';

const form = z.object({
  language: language.catch(DEFAULT_LANGUAGE),
  /** The metric by which lines are shaded. */
  shaded: z.enum(SCORED).catch('cog_complex'),
  percentPassed: typedNumber.catch(100),
  Solution: z.string().catch(''),
  Reference: z.string().catch(''),
});
const files = z
  .array(z.tuple([z.string(), z.string()]))
  .nullable()
  .catch(null);

/** The opened files are kept apart, so that large ones do not cost what was pasted. */
const typed = new KeptDraft('tabwright.measure-draft', form);
const opened = new KeptDraft(
  'tabwright-files.measure',
  z.object({ Solution: files, Reference: files }),
  ({ Solution, Reference }) => firstWithSecret([...(Solution ?? []), ...(Reference ?? [])]),
);

/** The solution or the reference: pasted text, or files that were opened. */
export class Side {
  view = $state<'source' | 'costs'>('source');
  #picked = $state('');

  constructor(readonly name: 'Solution' | 'Reference') {}

  readonly #pasted = $derived.by(() => typed.value[this.name]);
  readonly #opened = $derived.by((): ProjectFiles | null => {
    const stored = opened.value[this.name];
    return stored && new Map(stored.map(([path, content]) => [path, fromStored(content)]));
  });

  /** Null while there is nothing to measure. */
  readonly files = $derived.by(
    (): ProjectFiles | null =>
      this.#opened ?? (this.#pasted.trim() ? new Map([[MAIN_FILE[typed.value.language], this.#pasted]]) : null),
  );

  readonly sources = $derived.by(() =>
    [...(this.files?.keys() ?? [])].filter((path) => isSource(path, typed.value.language)).sort(),
  );

  get isOpened(): boolean {
    return this.#opened !== null;
  }

  /** The file on show. */
  get path(): string {
    if (!this.#opened) return MAIN_FILE[typed.value.language];
    return this.#opened.has(this.#picked) ? this.#picked : (this.sources[0] ?? [...this.#opened.keys()][0] ?? '');
  }

  set path(path: string) {
    this.#picked = path;
  }

  get text(): string {
    return textOf(this.#opened?.get(this.path) ?? this.#pasted);
  }

  set text(text: string) {
    const file = opened.value[this.name]?.find(([path]) => path === this.path);
    if (file) file[1] = text;
    else typed.value[this.name] = text;
  }

  open(given: ProjectFiles): void {
    const detected = detectLanguage([...given.keys()]);
    if (!detected) throw new Error('That holds no Python, TypeScript or JavaScript, other than tests and built code.');
    // The reference stands for the task, so a solution does not change its language.
    if (this === measureDraft.reference || !measureDraft.reference.files) typed.value.language = detected;
    opened.value[this.name] = [...given].map(([path, content]) => [
      path,
      typeof content === 'string' ? content : toStored(content),
    ]);
    [this.#picked, this.view] = ['', 'costs'];
  }

  leaveOut(path: string): void {
    const rest = (opened.value[this.name] ?? []).filter(([other]) => other !== path);
    if (rest.length > 0) opened.value[this.name] = rest;
    else this.close();
  }

  /** What was pasted before the files were opened comes back. */
  close(): void {
    [opened.value[this.name], this.view] = [null, 'source'];
  }
}

export const measureDraft = {
  form: typed.value,
  typed,
  kept: [typed, opened],
  solution: new Side('Solution'),
  reference: new Side('Reference'),
};
