<script lang="ts">
  import CircleX from '@lucide/svelte/icons/circle-x';
  import { VList } from 'virtua/svelte';
  import { getRun } from '../run-view.svelte.ts';

  const run = getRun();
  const { check, checkIsCurrent } = $derived(run.state);
</script>

{#if check?.lint.length}
  <VList class="pane-body" data={check.lint}>
    {#snippet children({ path, line, message, code, isPreexisting })}
      <button class="entry row" onclick={() => run.open(path, line)}>
        <CircleX class={isPreexisting ? 'warn' : 'bad'} />
        <span class="grow">
          {message} <span class="muted">{path}:{line}, {code}{isPreexisting ? ', there before the run' : ''}</span>
        </span>
      </button>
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
