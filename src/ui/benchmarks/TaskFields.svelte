<script lang="ts">
  import type { SpecTask } from '../../experiments/benchmarks/plan.ts';
  import { plural } from '../../util/plural.ts';
  import { CODE_KINDS, DEFAULT_KIND, kindNamed } from '../../kinds/index.ts';
  import { titleOf } from '../../run/spec.ts';
  import { toasts } from '../app/toasts.svelte.ts';
  import FileButton from '../parts/FileButton.svelte';
  import { chosenIn, fileDrops } from '../parts/file-drops.ts';
  import NumberField from '../parts/NumberField.svelte';
  import { benchmarkDraft as draft } from './benchmark-draft.svelte.ts';
  import { readProblemFile, readSpecFile } from '../../engine/experiments/task-files.ts';

  const { offered }: { offered: SpecTask[] } = $props();

  async function add(file: File): Promise<void> {
    if (/\.(jsonl?|gz)$/i.test(file.name)) {
      draft.humaneval = { name: file.name, problems: await readProblemFile(file) };
      return;
    }
    const task = await readSpecFile(file, DEFAULT_KIND.name);
    draft.specs = [...draft.specs.filter(({ name }) => name !== task.name), task];
    draft.form.tasks = [...draft.form.tasks.filter((name) => name !== task.name), task.name];
  }

  const open = (event: Event): Promise<boolean> =>
    toasts.showIfFails(() => Promise.all(chosenIn(event).files.map(add)));
</script>

<section class="card" aria-label="Tasks" {@attach fileDrops(open)}>
  <div class="row wrap">
    <h2 class="grow">Tasks</h2>
    <FileButton text="Add your specs…" label="Spec files" accept=".md,.markdown,.txt" multiple onchosen={open} />
    <FileButton text="Open HumanEval…" label="HumanEval file" accept=".jsonl,.gz" onchosen={open} />
  </div>
  <div class="fields">
    {#each offered as task (task.name)}
      <div class="row wrap">
        <label class="row choice">
          <input type="checkbox" value={task.name} bind:group={draft.form.tasks} />
          <span>
            {titleOf(task.spec)}
            {#if !draft.specs.includes(task)}<small>
                {kindNamed(task.domain).label}
              </small>{/if}
          </span>
        </label>
        {#if draft.specs.includes(task)}
          <select class="input fitted" aria-label="Language of {task.name}" bind:value={task.domain}>
            {#each CODE_KINDS as { name, label } (name)}<option value={name}>{label}</option>{/each}
          </select>
        {/if}
      </div>
    {/each}
  </div>
  {#if draft.humaneval}
    <div class="row wrap humaneval">
      <p class="grow">
        <strong>HumanEval</strong>: {plural(draft.humaneval.problems.length, 'problem')} in {draft.humaneval.name}. No
        model sees their tests.
      </p>
      <NumberField label="Use only the first" placeholder="All" bind:value={draft.first} />
      <button class="button" onclick={() => (draft.humaneval = null)}>Remove</button>
    </div>
  {:else}
    <small>For pass@1 on HumanEval, open your own copy of HumanEval.jsonl or HumanEval.jsonl.gz.</small>
  {/if}
</section>

<style>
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
