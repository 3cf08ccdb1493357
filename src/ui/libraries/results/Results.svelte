<script lang="ts">
  import { Tabs } from 'bits-ui';
  import type { Snippet } from 'svelte';
  import type { LdbResult } from '../../../experiments/results/ldb-result.ts';
  import Causes from './Causes.svelte';
  import Leaderboard from './Leaderboard.svelte';
  import QuickStarts from './QuickStarts.svelte';
  import type { ResultTab, ResultView, TrialLinks } from './result-view.svelte.ts';
  import Revision from './Revision.svelte';
  import TrialGrid from './TrialGrid.svelte';

  interface Props {
    result: LdbResult;
    view: ResultView;
    links?: TrialLinks;
    /** Offers an audit or a revision. */
    further?: Snippet;
  }
  let { result, view = $bindable(), links, further }: Props = $props();

  const tasks = $derived([...new Set(result.trials.map(({ task }) => task))]);
  const implementers = $derived([...new Set(result.trials.map(({ implementor }) => implementor))]);
  const trials = $derived(view.shown(result.trials));
  const revised = $derived(view.shown(result.revised_trials));
  const hasQuickStarts = $derived(links && Object.values(result.libraries).some(({ type }) => type === 'authored'));
  const isUnderway = $derived(links && result.trials.some(({ outcome }) => outcome !== 'finished'));
  const tab = $derived(view.tab ?? (isUnderway ? 'trials' : 'leaderboard'));
</script>

<Tabs.Root bind:value={() => tab, (value) => (view.tab = value as ResultTab)} class="results">
  <div class="row wrap bar">
    <Tabs.List class="row tab-row grow">
      <Tabs.Trigger value="leaderboard">Leaderboard</Tabs.Trigger>
      <Tabs.Trigger value="trials">Trials</Tabs.Trigger>
      <Tabs.Trigger value="causes">Causes</Tabs.Trigger>
      {#if hasQuickStarts}<Tabs.Trigger value="designs">Designs</Tabs.Trigger>{/if}
    </Tabs.List>
    {#if tasks.length > 1}
      <select class="input fitted" aria-label="Task" bind:value={view.task}>
        <option value={null}>All tasks</option>
        {#each tasks as task (task)}<option>{task}</option>{/each}
      </select>
    {/if}
    {#if implementers.length > 1}
      <select class="input fitted" aria-label="Implementer" bind:value={view.implementer}>
        <option value={null}>All implementers</option>
        {#each implementers as implementer (implementer)}<option>{implementer}</option>{/each}
      </select>
    {/if}
  </div>
  <Tabs.Content value={tab} class="results">
    {#if tab === 'leaderboard'}
      <Leaderboard {result} {trials} bind:perImplementer={view.perImplementer} />
      {#if revised.length > 0}<Revision {result} {revised} />{/if}
    {:else if tab === 'trials'}
      <TrialGrid {result} {trials} {revised} {links} />
    {:else if tab === 'causes'}
      <Causes {result} {trials} {links} bind:picked={view.cause} />
      {@render further?.()}
    {:else}
      <QuickStarts {result} task={view.task} {links} />
    {/if}
  </Tabs.Content>
</Tabs.Root>

<style>
  :global(.results) {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 14px;
  }

  .bar :global(.tab-row) {
    min-width: 270px;
  }

  select {
    max-width: 220px;
  }
</style>
