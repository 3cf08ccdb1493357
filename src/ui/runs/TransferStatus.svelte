<!-- How a backup or an import is going, and the question that a backup needs answered. -->
<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import Dialog from '../parts/Dialog.svelte';
  import { describeCounts, transfer } from './transfer.svelte.ts';

  const MAX_SHOWN = 20;

  const { progress, waiting, outcome } = $derived(transfer);
  let isOwn = $state(true);
  let withSettings = $state(true);
</script>

{#if progress}
  <div class="note row" role="status">
    <span>{progress.doing}{progress.total > 0 ? `: ${progress.done} of ${progress.total}` : '…'}</span>
    <progress class="grow" aria-label={progress.doing} max={progress.total || 1} value={progress.done}></progress>
  </div>
{:else if outcome}
  <div
    class={['note row', outcome.problems.length > 0 && (outcome.text ? 'warn' : 'bad')]}
    role={outcome.text ? 'status' : 'alert'}
  >
    <div class="grow">
      {#each [outcome.text, ...outcome.problems.slice(0, MAX_SHOWN)].filter(Boolean) as line, index (index)}<p>
          {line}
        </p>{/each}
      {#if outcome.problems.length > MAX_SHOWN}<p>And {outcome.problems.length - MAX_SHOWN} more.</p>{/if}
      {#if outcome.lacksSecrets}<button class="link" onclick={() => transfer.backUp(true)}>
          Back up with the secrets
        </button>{/if}
    </div>
    <button class="icon-button" aria-label="Dismiss" onclick={() => (transfer.outcome = null)}><X /></button>
  </div>
{/if}

{#if waiting}
  <Dialog
    title="Whose backup is this?"
    width={480}
    action={{ label: isOwn ? 'Restore' : 'Import', run: () => void transfer.restore(isOwn, isOwn && withSettings) }}
    onclose={() => (transfer.waiting = null)}
  >
    <p>
      It holds {describeCounts(waiting.counts)}. No run, experiment, library or draft that is here will be replaced.
    </p>
    <label class="row">
      <input type="radio" name="owner" value={true} bind:group={isOwn} />
      <span class="grow">It is mine<br /><small>Everything comes back as it was, and can be resumed.</small></span>
    </label>
    <label class="row">
      <input type="radio" name="owner" value={false} bind:group={isOwn} />
      <span class="grow">It is someone else’s<br /><small>Only its runs come in, read-only.</small></span>
    </label>
    {#if isOwn}
      <label class="row">
        <input type="checkbox" bind:checked={withSettings} />
        <span class="grow">Use its settings, and its drafts where there are none here</span>
      </label>
    {/if}
  </Dialog>
{/if}

<style>
  p {
    overflow-wrap: anywhere;
  }

  progress {
    min-width: 0;
  }
</style>
