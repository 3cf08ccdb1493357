<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { HIDDEN_LIMITS, readHiddenTests, requireParsable } from '../../experiments/benchmarks/hidden-folder.ts';
  import { isPartOfLibrary } from '../../experiments/tasks/library-folder.ts';
  import { folderOf } from '../../experiments/tree.ts';
  import { listChosen, readListed } from '../../sharing/chosen-files.ts';
  import type { SpecTask } from '../../experiments/benchmarks/plan.ts';
  import { plural } from '../../util/plural.ts';
  import { CODE_KINDS, kindNamed } from '../../kinds/index.ts';
  import { titleOf } from '../../run/spec.ts';
  import { loadEngine } from '../app/lazy.ts';
  import { toasts } from '../app/toasts.svelte.ts';
  import FileButton from '../parts/FileButton.svelte';
  import { chosenIn, fileDrops } from '../parts/file-drops.ts';
  import NumberField from '../parts/NumberField.svelte';
  import { benchmarkDraft as draft } from './benchmark-draft.svelte.ts';
  import { readProblemFile } from '../../engine/experiments/problem-file.ts';
  import { readSpec } from '../../sharing/spec-file.ts';
  import { messageOf } from '../../util/message-of.ts';
  import NotKeptNote from '../experiments/NotKeptNote.svelte';

  const { offered }: { offered: SpecTask[] } = $props();
  const opened = draft.files.value;

  /** A file that cannot be read keeps out none of the others. */
  async function add(files: File[]): Promise<void> {
    const specs: { file: string; spec: string }[] = [];
    const refusals: string[] = [];
    for (const file of files) {
      try {
        if (/\.(jsonl?|gz)$/i.test(file.name))
          opened.humaneval = { name: file.name, problems: await readProblemFile(file) };
        else specs.push({ file: file.name, spec: await readSpec(file) });
      } catch (error) {
        refusals.push(messageOf(error));
      }
    }
    draft.addSpecs(specs);
    if (refusals.length > 0) throw new Error(refusals.join(' '));
  }

  const addTests = (task: SpecTask, event: Event): Promise<boolean> =>
    toasts.showIfFails(async () => {
      const { name, files } = await listChosen(event);
      const tests = readHiddenTests(folderOf(await readListed(files, isPartOfLibrary, HIDDEN_LIMITS)), name);
      // Reading them takes a moment, in which Start may be pressed.
      task.hiddenTests = tests;
      await requireParsable(tests, (await loadEngine()).syntax).catch((error: unknown) => {
        delete task.hiddenTests;
        throw error;
      });
    });

  const open = (event: Event): Promise<boolean> => toasts.showIfFails(() => add(chosenIn(event).files));
</script>

<section class="card" aria-label="Tasks" {@attach fileDrops(open)}>
  <div class="row wrap">
    <h2 class="grow">Tasks</h2>
    <FileButton text="Add your specs…" label="Spec files" accept=".md,.markdown,.txt" multiple onchosen={open} />
    <FileButton text="Open HumanEval…" label="HumanEval file" accept=".jsonl,.gz" onchosen={open} />
  </div>
  <div class="fields">
    {#each offered as task (task.name)}
      <div class={['row wrap', opened.specs.includes(task) && 'own']}>
        <label class="row choice">
          <input type="checkbox" value={task.name} bind:group={draft.form.tasks} />
          <span>
            {titleOf(task.spec)}
            <small>{opened.specs.includes(task) ? task.name : kindNamed(task.domain).label}</small>
            {#if task.hiddenTests && opened.specs.includes(task)}
              <small class="hint">
                Hidden tests: {task.hiddenTests.folder}, {plural(task.hiddenTests.files.length, 'file')}
              </small>
            {:else if task.hiddenTests}
              <small class="hint">With hidden tests, all model-written</small>
            {/if}
          </span>
        </label>
        {#if opened.specs.includes(task)}
          <select class="input fitted" aria-label="Language of {task.name}" bind:value={task.domain}>
            {#each CODE_KINDS as { name, label } (name)}<option value={name}>{label}</option>{/each}
          </select>
          {#if task.hiddenTests}
            <button class="button" onclick={() => delete task.hiddenTests}>Remove its tests</button>
          {:else}
            <FileButton
              text="Add hidden tests…"
              label="Hidden tests of {task.name}"
              folder
              onchosen={(event) => addTests(task, event)}
            />
          {/if}
          <button class="icon-button" aria-label="Remove {task.name}" onclick={() => draft.removeSpec(task.name)}>
            <X />
          </button>
        {/if}
      </div>
    {/each}
  </div>
  {#if opened.humaneval}
    <div class="row wrap humaneval">
      <p class="grow">
        <strong>HumanEval</strong>: {plural(opened.humaneval.problems.length, 'problem')} in {opened.humaneval.name}. No
        model sees their tests.
      </p>
      <NumberField label="Use only the first" placeholder="All" bind:value={draft.form.first} />
      <button class="button" onclick={() => (opened.humaneval = null)}>Remove</button>
    </div>
  {:else}
    <small>For pass@1 on HumanEval, open your own copy of HumanEval.jsonl or HumanEval.jsonl.gz.</small>
  {/if}
  <NotKeptNote drafts={[draft.files]} />
</section>

<style>
  .own {
    grid-column: 1 / -1;
    padding-top: 12px;
    border-top: 1px solid var(--line);
  }

  .own label {
    flex: 1 1 240px;
  }

  .humaneval {
    align-items: end;
    padding-top: 12px;
    border-top: 1px solid var(--line);
  }

  .humaneval p {
    flex-basis: 260px;
    align-self: center;
  }
</style>
