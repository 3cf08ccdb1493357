<script lang="ts">
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import Plus from '@lucide/svelte/icons/plus';
  import Trash from '@lucide/svelte/icons/trash';

  /** `first` is the number shown for the first instruction. */
  let { instructions = $bindable(), first = 1 }: { instructions: { text: string }[]; first?: number } = $props();

  function moveUp(index: number): void {
    instructions = instructions.toSpliced(index - 1, 2, ...instructions.slice(index - 1, index + 1).reverse());
  }
</script>

<ol class="edited-list">
  {#each instructions as instruction, index (index)}
    {const name = $derived(`step ${first + index}`)}
    <li class="row">
      <span class="number muted">{first + index}</span>
      <textarea class="input" aria-label="Text of {name}" bind:value={instruction.text}></textarea>
      <button
        type="button"
        class="icon-button"
        aria-label="Move {name} up"
        disabled={index === 0}
        onclick={() => moveUp(index)}
      >
        <ArrowUp />
      </button>
      <button
        type="button"
        class="icon-button"
        aria-label="Remove {name}"
        onclick={() => (instructions = instructions.toSpliced(index, 1))}
      >
        <Trash />
      </button>
    </li>
  {/each}
</ol>
<div>
  <button type="button" class="button" onclick={() => (instructions = [...instructions, { text: '' }])}>
    <Plus /> Add a step
  </button>
</div>

<style>
  ol {
    gap: 8px;
  }

  textarea {
    min-height: 50px;
  }
</style>
