<script lang="ts">
  import { bareResult } from './bare-result.ts';
  import ExportButtons from './ExportButtons.svelte';
  import { ResultView } from './result-view.svelte.ts';
  import Results from './Results.svelte';

  const { opened } = bareResult;
  let view = $state.raw(new ResultView());
</script>

<svelte:head><title>{opened?.name ?? 'Result'} · Tabwright</title></svelte:head>

<main class="page">
  {#if opened}
    <div class="wide">
      <div class="row wrap">
        <h1 class="grow clipped">{opened.name}</h1>
        <ExportButtons result={opened.result} />
      </div>
      <p class="note">
        These are the file’s own figures, not checked here. It holds no solutions or runs, and is not kept.
      </p>
      <Results result={opened.result} bind:view />
    </div>
  {:else}
    <div class="empty">
      <h1>No result is open</h1>
      <p>A result file is shown and not kept, so open it again.</p>
      <a class="button" href="#/libraries">Experiments</a>
    </div>
  {/if}
</main>
