<script lang="ts">
  import CircleX from '@lucide/svelte/icons/circle-x';
  import Info from '@lucide/svelte/icons/info';
  import { VList } from 'virtua/svelte';
  import { getRun } from '../run-view.svelte.ts';
  import FixButton from './FixButton.svelte';
  import { problemsOf } from './problems.ts';

  const run = getRun();
  const { check, checkIsCurrent, files } = $derived(run.state);
  const problems = $derived(problemsOf(run));
</script>

{#if problems.length > 0}
  <VList class="pane-body" data={problems}>
    {#snippet children({ finding, about })}
      {const { path = '', line, severity, kind, message } = $derived(finding)}
      <div class="problem">
        <button class="entry row" disabled={!files.has(path)} onclick={() => run.open(path, line)}>
          {#if severity === 'note'}<Info class="muted" />{:else}<CircleX
              class={severity === 'failure' ? 'bad' : 'warn'}
            />{/if}
          <span class="grow">
            {kind === 'lint' ? message : message.split('\n')[0]}
            <span class="muted">{[path && (line ? `${path}:${line}` : path), about].filter(Boolean).join(', ')}</span>
          </span>
        </button>
        {#if severity !== 'note'}<FixButton {finding} />{/if}
      </div>
    {/snippet}
  </VList>
{:else}
  <div class="empty">
    <p>
      {#if !check || !checkIsCurrent}The files have not been linted since they changed.
      {:else if check.aborted}The check did not finish. See the tests.
      {:else}No lint errors{run.state.origin ? ' in what the change can affect' : ''}.{/if}
    </p>
  </div>
{/if}

<style>
  .problem {
    display: flex;
    align-items: start;
    padding: 2px 8px 2px 0;
  }

  .entry:disabled {
    color: inherit;
    opacity: 1;
  }
</style>
