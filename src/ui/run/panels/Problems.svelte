<script lang="ts">
  import CircleX from '@lucide/svelte/icons/circle-x';
  import Info from '@lucide/svelte/icons/info';
  import { VList } from 'virtua/svelte';
  import { getRun } from '../run-view.svelte.ts';

  const run = getRun();
  const { check, checkIsCurrent } = $derived(run.state);
  const problems = $derived([
    ...(check?.lint ?? []).map((error) => ({ ...error, isNote: false })),
    ...(check?.lintNotes ?? []).map((note) => ({ ...note, isNote: true })),
  ]);
</script>

{#if problems.length > 0}
  <VList class="pane-body" data={problems}>
    {#snippet children({ path, line, message, code, isPreexisting, isNote })}
      <button class="entry row" onclick={() => run.open(path, line)}>
        {#if isNote}<Info class="muted" />{:else}<CircleX class={isPreexisting ? 'warn' : 'bad'} />{/if}
        <span class="grow">
          {message} <span class="muted">{path}:{line}, {code}{isPreexisting ? ', there before the run' : ''}</span>
          {#if isNote}<span class="muted">(a note: the linter may be wrong)</span>{/if}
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
