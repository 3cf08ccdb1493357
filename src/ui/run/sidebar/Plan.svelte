<script lang="ts">
  import Pencil from '@lucide/svelte/icons/pencil';
  import { VList, type VListHandle } from 'virtua/svelte';
  import { argumentsOf } from '../calls.ts';
  import { getRun } from '../run-view.svelte.ts';
  import InstructionItem from './InstructionItem.svelte';

  const run = getRun();
  const { program, current, phase } = $derived(run.state);
  const drafted = $derived(
    phase === 'planning' ? (run.live?.draft?.calls.flatMap((call) => argumentsOf(call).instructions) ?? []) : [],
  );
  const instructions = $derived([
    ...program,
    ...drafted.map((text) => ({ id: -1, text, role: '', outcome: null, summary: '', before: null, after: null })),
  ]);

  let list = $state<VListHandle>();
  const total = $derived(program.length);
  $effect(() => {
    if (current < total) list?.scrollToIndex(current, { align: 'nearest' });
  });
</script>

<section class="pane" aria-label="Plan">
  <div class="pane-bar row">
    <h2 class="caption grow">Plan</h2>
    {#if program.length > 0}<small>{current} of {program.length} done</small>{/if}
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
  {#if instructions.length === 0}
    <div class="empty"><p>{run.isRunning ? 'The model is planning…' : 'There is no plan yet.'}</p></div>
  {:else}
    <VList bind:this={list} class="pane-body" data={instructions}>
      {#snippet children(instruction, index)}<InstructionItem {instruction} {index} />{/snippet}
    </VList>
  {/if}
</section>
