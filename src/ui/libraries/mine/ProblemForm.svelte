<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import { emptyCase } from '../../../experiments/mine/own-library.ts';
  import { plural } from '../../../util/plural.ts';
  import { MAIN_FILE } from '../../../scoring/sources.ts';
  import { runHref } from '../../app/hrefs.ts';
  import type { ModelChoice } from '../../../run/settings.ts';
  import { toasts } from '../../app/toasts.svelte.ts';
  import ModelDialog from '../../model/ModelDialog.svelte';
  import Dialog from '../../parts/Dialog.svelte';
  import CaseForm from './CaseForm.svelte';
  import type { OpenLibrary } from './open-library.svelte.ts';

  const { library, id, isOpen }: { library: OpenLibrary; id: string; isOpen: boolean } = $props();
  const problem = $derived(library.problems.find((each) => each.id === id));
  const busy = $derived(library.busy.get(id));
  const complaints = $derived(library.complaints.get(id) ?? []);
  let isDeleting = $state(false);
  /** The draft's model, while it is being changed. */
  let drafter = $state.raw<ModelChoice | null>(null);
  let open = $state(false);
  $effect(() => {
    if (isOpen || complaints.length > 0) open = true;
  });
</script>

{#if problem}
  {const edited = (): void => library.edited(problem)}
  <details class="card" bind:open>
    <summary>
      <strong>{problem.name || 'New problem'}</strong>
      <small>{plural(problem.cases.length, 'case')}{problem.draft ? ' · drafted by a model' : ''}</small>
      <span class={['badge', busy ? 'active' : problem.admitted ? 'good' : 'warn']} data-testid="admission">
        {busy ? `${busy}…` : problem.admitted ? 'Admitted' : 'Not admitted'}
      </span>
    </summary>
    {#if problem.draft}<p class="run"><a href={runHref(problem.draft.run)}>Open the draft’s run</a></p>{/if}
    <fieldset disabled={busy !== undefined} oninput={edited}>
      <label class="field">
        <span>Name</span><input class="input" placeholder="such-as-this" bind:value={problem.name} />
      </label>
      <label class="field">
        <span>Instruction</span>
        <textarea
          class="input"
          rows="7"
          placeholder="What the program reads, prints and exits with. Implementers see only this."
          bind:value={problem.instruction}></textarea>
      </label>
      <label class="field">
        <span>
          Reference <small>{MAIN_FILE[library.source.language]}, using {library.source.name} as you would</small>
        </span>
        <textarea class="input code" rows="12" spellcheck="false" bind:value={problem.reference}></textarea>
      </label>
      {#each problem.cases, index (index)}
        <CaseForm bind:cases={problem.cases} {index} onedit={edited} />
      {/each}
      {#if complaints.length > 0}
        <div class="note bad" role="alert">
          {#each complaints as complaint, index (index)}<p class="prose">{complaint}</p>{/each}
        </div>
      {/if}
      <div class="row wrap">
        <button class="button" onclick={() => (problem.cases.push(emptyCase()), edited())}><Plus /> Add a case</button>
        <span class="grow"></span>
        <button class="button" onclick={() => (isDeleting = true)}>Delete…</button>
        {#if problem.draft?.isDone === false}
          <button
            class="button"
            onclick={() => toasts.showIfFails(async () => (drafter = await library.modelOfDraft(problem)))}
          >
            Change the model…
          </button>
          <button class="button" onclick={() => library.finishDraft(problem)}>Resume the draft</button>
        {/if}
        <button class="button primary" disabled={problem.admitted !== null} onclick={() => library.check(problem)}>
          Check and admit
        </button>
      </div>
    </fieldset>
  </details>
  {#if drafter}
    <ModelDialog
      choice={drafter}
      label="Save and resume"
      onsave={(model) => void library.finishDraft(problem, model)}
      onclose={() => (drafter = null)}
    />
  {/if}
  {#if isDeleting}
    <Dialog
      title="Delete this problem?"
      width={420}
      action={{ label: 'Delete', run: () => library.remove(problem) }}
      onclose={() => (isDeleting = false)}
    >
      <p>Its instruction, reference and cases will be lost. Experiments keep their own copies.</p>
    </Dialog>
  {/if}
{/if}

<style>
  details {
    display: block;
    padding: 12px 18px;
  }

  .badge {
    float: right;
  }

  small {
    margin-left: 6px;
    font-weight: 400;
  }

  .run {
    margin-top: 8px;
  }

  fieldset {
    display: grid;
    gap: 12px;
    margin: 14px 0 6px;
  }
</style>
