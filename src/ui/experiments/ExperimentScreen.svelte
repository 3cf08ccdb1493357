<script lang="ts">
  import type { Component } from 'svelte';
  import { experimentHref } from '../app/hrefs.ts';
  import Failure from '../parts/Failure.svelte';
  import Waiting from '../parts/Waiting.svelte';
  import { OpenExperiment } from './open-experiment.svelte.ts';

  const { argument }: { argument: string } = $props();
  const [id = '', trial] = $derived(argument.split('/'));

  async function screenFor({ document }: OpenExperiment): Promise<Component<{ open: OpenExperiment; id: string }>> {
    if (document.kind === 'benchmarks') {
      location.replace(experimentHref(id, 'benchmarks'));
      return (await import('../benchmarks/BenchmarkScreen.svelte')).default;
    }
    return trial === undefined
      ? (await import('../libraries/experiment/Overview.svelte')).default
      : (await import('../libraries/experiment/TrialScreen.svelte')).default;
  }
</script>

{#await OpenExperiment.get(id).then(async (open) => ({ open, Screen: await screenFor(open) }))}
  <main class="page"><Waiting text="Opening the experiment…" /></main>
{:then { open, Screen }}
  <Screen {open} id={trial ?? ''} />
{:catch error}
  <main class="page"><Failure title="This experiment cannot be opened" {error} /></main>
{/await}
