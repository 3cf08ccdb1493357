<script lang="ts">
  import { preferences } from './app/preferences.svelte.ts';
  import { router } from './app/router.svelte.ts';
  import Toasts from './app/Toasts.svelte';
  import TopBar from './app/TopBar.svelte';
  import Failure from './parts/Failure.svelte';
  import Waiting from './parts/Waiting.svelte';
  import Start from './start/Start.svelte';

  const route = $derived(router.route);

  $effect(() => {
    document.documentElement.dataset.theme = preferences.value.theme;
  });
</script>

{#snippet failed(error: unknown)}
  <main class="page"><Failure title="This screen could not be shown" {error} /></main>
{/snippet}

<TopBar />

{#key route}
  <svelte:boundary {failed}>
    {#if route.screen === 'start'}
      <Start />
    {:else}
      {#await route.load()}
        <main class="page"><Waiting text="Loading…" /></main>
      {:then { default: Screen }}
        <Screen argument={route.argument} />
      {:catch error}
        {@render failed(error)}
      {/await}
    {/if}
  </svelte:boundary>
{/key}

<Toasts />
