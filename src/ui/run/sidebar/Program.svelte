<script lang="ts">
  import Pencil from '@lucide/svelte/icons/pencil';
  import { argumentsOf } from '../calls.ts';
  import { getRun } from '../run-view.svelte.ts';
  import InstructionItem from './InstructionItem.svelte';

  const run = getRun();
  const { program, current, phase } = $derived(run.state);
  const drafted = $derived(
    run.view.live?.draft?.calls.flatMap((call) =>
      call.name === 'submit_plan' ? argumentsOf(call).instructions : [],
    ) ?? [],
  );
</script>

<section class="pane" aria-label="Program">
  <div class="pane-bar row">
    <h2 class="caption grow">Program</h2>
    {#if program.length > 0}<small>{current} of {program.length}</small>{/if}
    {#if run.canSteer && phase !== 'planning'}
      <button
        class="icon-button"
        aria-label="Edit the plan"
        title="Edit the plan"
        onclick={() => (run.dialog = 'plan')}
      >
        <Pencil />
      </button>
    {/if}
  </div>
  {#if program.length + drafted.length === 0}
    <div class="empty"><p>{run.isRunning ? 'The model is planning…' : 'There is no plan yet.'}</p></div>
  {:else}
    <ol class="pane-body">
      {#each program as instruction, index (index)}<InstructionItem {instruction} {index} />{/each}
      {#each drafted as text, index (index)}
        <InstructionItem
          instruction={{ text, outcome: null, summary: '', before: null }}
          index={program.length + index}
        />
      {/each}
    </ol>
  {/if}
</section>
