<script lang="ts">
  import Failure from '../../parts/Failure.svelte';
  import Waiting from '../../parts/Waiting.svelte';
  import LibraryEditor from './LibraryEditor.svelte';
  import { OpenLibrary } from './open-library.svelte.ts';

  const { argument }: { argument: string } = $props();
</script>

<main class="page">
  {#await OpenLibrary.get(argument)}
    <Waiting text="Opening the library…" />
  {:then library}
    {#if library.isDeleted}
      <Failure title="This library is gone" error="It was deleted in another tab." />
    {:else}<LibraryEditor {library} />{/if}
  {:catch error}
    <Failure title="This library cannot be opened" {error} />
  {/await}
</main>
