<script lang="ts">
  import { EXAMPLES } from '../../kinds/examples.ts';
  import { titleOf } from '../../run/spec.ts';
  import { projectDraft } from './project-draft.svelte.ts';
  import { specDraft } from './spec-draft.svelte.ts';
</script>

<div class="examples">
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
  {:else}
    <span class="muted">The examples are for new projects.</span>
  {/each}
</div>

<style>
  .examples {
    display: grid;
    grid-template-columns: auto 1fr;
    align-items: baseline;
    gap: 6px 14px;
  }

  .row {
    gap: 6px;
  }

  @media (width < 680px) {
    .examples {
      grid-template-columns: 1fr;
    }
  }
</style>
