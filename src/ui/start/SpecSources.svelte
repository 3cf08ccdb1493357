<!-- The ways to fill the Start screen: the user's own files, or an example. -->
<script lang="ts">
  import OtherDrafts from '../parts/OtherDrafts.svelte';
  import { EXAMPLES } from '../../kinds/examples.ts';
  import { titleOf } from '../../run/spec.ts';
  import FileButton from '../parts/FileButton.svelte';
  import { projectDraft } from './project-draft.svelte.ts';
  import { specDraft } from './spec-draft.svelte.ts';

  const { open }: { open: (event: Event, as?: 'project') => Promise<void> } = $props();
</script>

<div class="examples">
  <span class="muted">Your own</span>
  <div class="row wrap">
    <FileButton
      look="chip"
      text="Open a spec…"
      label="Text file"
      accept=".md,.markdown,.txt,.docx,.pdf,text/*"
      onchosen={open}
    />
    <FileButton
      look="chip"
      text="Start from a folder…"
      label="Existing folder"
      folder
      onchosen={(event) => open(event, 'project')}
    />
    <FileButton
      look="chip"
      text="Start from a zip…"
      label="Existing zip"
      accept=".zip"
      onchosen={(event) => open(event, 'project')}
    />
  </div>
  {#each projectDraft.chosen ? [] : EXAMPLES as { title, kind, specs } (title)}
    <span class="muted">{title}</span>
    <div class="row wrap">
      {#each specs as { path, text } (path)}
        <button
          class="chip"
          aria-pressed={specDraft.text === text}
          onclick={() => specDraft.useExample(text, kind.name)}
        >
          {titleOf(text)}
        </button>
      {/each}
    </div>
  {/each}
</div>
{#each specDraft.setAside as earlier (earlier)}
  <p class="clipped">
    <button class="link" onclick={() => specDraft.putBack(earlier)}>
      Put my own {earlier.text.trim() ? 'spec' : 'work'} back
    </button>
    {#if earlier.text.trim()}<span class="muted">{titleOf(earlier.text)}</span>{/if}
  </p>
{/each}
<OtherDrafts of={specDraft} titleOf={([text = '']) => text.trim() && titleOf(text)} />

<style>
  .examples {
    display: grid;
    grid-template-columns: auto 1fr;
    align-items: baseline;
    gap: 6px 14px;
  }

  .examples .row {
    gap: 6px;
  }

  @media (width < 680px) {
    .examples {
      grid-template-columns: 1fr;
    }
  }
</style>
