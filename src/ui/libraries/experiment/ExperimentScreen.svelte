<script lang="ts">
  import Failure from '../../parts/Failure.svelte';
  import Waiting from '../../parts/Waiting.svelte';
  import { OpenExperiment } from './open-experiment.svelte.ts';
  import Overview from './Overview.svelte';

  const { argument }: { argument: string } = $props();
  const [id = '', trial] = $derived(argument.split('/'));
</script>

{#await Promise.all([OpenExperiment.get(id), trial === undefined ? null : import('./TrialScreen.svelte')])}
  <main class="page"><Waiting text="Opening the experiment…" /></main>
{:then [experiment, screen]}
  {#if screen}<screen.default {experiment} id={trial ?? ''} />{:else}<Overview {experiment} />{/if}
{:catch error}
  <main class="page"><Failure title="This experiment cannot be opened" {error} /></main>
{/await}
