<script lang="ts">
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import CircleMinus from '@lucide/svelte/icons/circle-minus';
  import CircleX from '@lucide/svelte/icons/circle-x';
  import { VList } from 'virtua/svelte';
  import { messagesIn, testsWith } from '../../../run/check.ts';
  import { describeCounts } from '../../../engine/activity.ts';
  import { getRun } from '../run-view.svelte.ts';

  const LOOKS = { failed: [CircleX, 'bad'], skipped: [CircleMinus, 'warn'], passed: [CircleCheck, 'good'] } as const;

  const run = getRun();
  const { check, checkIsCurrent, isChecked } = $derived(run.state);
  const tests = $derived([
    ...testsWith(check, 'failed').sort((a, b) => Number(a.isPreexisting ?? 0) - Number(b.isPreexisting ?? 0)),
    ...testsWith(check, 'skipped'),
    ...testsWith(check, 'passed'),
  ]);
</script>

{#if !check || tests.length === 0}
  <div class="empty">
    <p>
      {#if check}{check.isPartial ? messagesIn(check)[0] : 'The project has no tests yet.'}
      {:else if !isChecked}This kind of run is not tested as it goes.
      {:else}{run.kind.wording.beforeCheck}{/if}
    </p>
  </div>
{:else}
  <p class="entry counts">
    <strong>{describeCounts(check)}</strong>
    {#if !checkIsCurrent}<span class="warn">before the latest change</span>{/if}
  </p>
  {#each messagesIn(check) as note, index (index)}<p class="entry muted">{note}</p>{/each}
  <VList class="pane-body" data={tests}>
    {#snippet children({ id, outcome, path, line, message, detail, isPreexisting })}
      {const [Icon, tone] = $derived(isPreexisting ? ([CircleX, 'warn'] as const) : LOOKS[outcome])}
      {const [file, ...names] = $derived(id.split('::'))}
      <button class="entry row" onclick={() => path && run.open(path, line ?? 1)}>
        <Icon class={checkIsCurrent ? tone : 'muted'} role="img" aria-label={outcome} />
        <span class="grow">
          {names.join(' › ')}
          <span class={{ muted: names.length > 0 }}>{file}</span>
          {#if isPreexisting}<span class="warn">failed before the run too</span>{/if}
          {#if message}<span class="message {tone}">{message}</span>{/if}
        </span>
      </button>
      {#if detail}<pre class="detail">{detail}</pre>{/if}
    {/snippet}
  </VList>
{/if}

<style>
  .counts {
    margin-top: 6px;
  }

  .message {
    display: block;
  }
</style>
