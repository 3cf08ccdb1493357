<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import Trash from '@lucide/svelte/icons/trash';
  import type { TypedRequirement } from '../../../engine/requirements.ts';

  let { requirements = $bindable() }: { requirements: TypedRequirement[] } = $props();
</script>

<ol class="edited-list">
  {#each requirements as requirement, index (index)}
    {const name = $derived(requirement.id === undefined ? 'a new requirement' : `requirement ${requirement.id}`)}
    <li class="row">
      <span class="number muted">{requirement.id ?? '+'}</span>
      <textarea class="input" rows="1" aria-label="Text of {name}" bind:value={requirement.text}></textarea>
      <button
        type="button"
        class="icon-button"
        aria-label="Remove {name}"
        onclick={() => (requirements = requirements.toSpliced(index, 1))}
      >
        <Trash />
      </button>
    </li>
  {/each}
</ol>
<div>
  <button type="button" class="button" onclick={() => (requirements = [...requirements, { text: '' }])}>
    <Plus /> Add a requirement
  </button>
</div>

<style>
  ol {
    gap: 6px;
  }

  textarea {
    min-height: 30px;
  }
</style>
