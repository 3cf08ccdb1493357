<script lang="ts">
  import { plural } from '../../../util/plural.ts';
  import ExperimentFrame from '../../experiments/ExperimentFrame.svelte';
  import type { OpenExperiment } from '../../experiments/open-experiment.svelte.ts';
  import { formatWhole } from '../../parts/format.ts';
  import ExportButtons from '../results/ExportButtons.svelte';
  import Results from '../results/Results.svelte';
  import Further from './Further.svelte';
  import { LibraryExperiment } from './library-experiment.svelte.ts';

  const { open }: { open: OpenExperiment } = $props();
  const experiment = $derived(new LibraryExperiment(open));
  const { document, result } = $derived(experiment);
  const finished = $derived(result.trials.filter(({ outcome }) => outcome === 'finished').length);
</script>

<ExperimentFrame
  experiment={open}
  progress="{formatWhole(finished)} of {plural(result.trials.length, 'trial')}"
  isComplete={result.meta.complete}
>
  {#snippet exports()}<ExportButtons {result} />{/snippet}
  {#if document.notes.length > 0}
    <details class="note warn">
      <summary>{plural(document.notes.length, 'note')} on the tasks</summary>
      {#each document.notes as note, index (index)}<p>{note}</p>{/each}
    </details>
  {/if}

  <Results {result} bind:view={() => experiment.view, () => undefined} links={experiment.links}>
    {#snippet further()}{#if !open.row.received}<Further {experiment} />{/if}{/snippet}
  </Results>
</ExperimentFrame>
