<!-- What the user had typed before an example, a file or another tab took its place. -->
<script lang="ts">
  import { titleOf } from '../../run/spec.ts';
  import OtherDrafts from '../parts/OtherDrafts.svelte';
  import { specDraft } from './spec-draft.svelte.ts';
</script>

{#each specDraft.setAside as earlier (earlier)}
  <p class="clipped">
    <button class="link" onclick={() => specDraft.putBack(earlier)}>
      Put my own {earlier.text.trim() ? 'spec' : 'work'} back
    </button>
    {#if earlier.text.trim()}<span class="muted">{titleOf(earlier.text)}</span>{/if}
  </p>
{/each}
<OtherDrafts of={specDraft} titleOf={([text = '']) => text.trim() && titleOf(text)} />
