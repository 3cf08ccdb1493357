<!-- The page around a list of experiments, on which a result can be opened or dropped. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { toasts } from '../app/toasts.svelte.ts';
  import FileButton from '../parts/FileButton.svelte';
  import { fileDrops } from '../parts/file-drops.ts';

  interface Props {
    title: string;
    create: { href: string; text: string };
    accept: string;
    onopen: (event: Event) => Promise<void>;
    children: Snippet;
  }
  const { title, create, accept, onopen, children }: Props = $props();
  let isOpening = $state(false);

  async function open(event: Event): Promise<void> {
    isOpening = true;
    await toasts.showIfFails(() => onopen(event));
    isOpening = false;
  }
</script>

<svelte:head><title>{title} · Tabwright</title></svelte:head>

<main class="page" {@attach fileDrops(open)}>
  <div>
    <div class="row wrap">
      <h1 class="grow">Lab</h1>
      <FileButton text="Open a result…" label="Result file" {accept} disabled={isOpening} onchosen={open} />
      <FileButton text="Open a folder…" label="Result folder" folder disabled={isOpening} onchosen={open} />
      <a class="button primary" href={create.href}>{create.text}</a>
    </div>
    {#if isOpening}<p class="note" role="status">Opening…</p>{/if}
    {@render children()}
  </div>
</main>
