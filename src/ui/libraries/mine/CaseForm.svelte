<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import type { TypedCase } from '../../../experiments/mine/own-library.ts';

  let { cases = $bindable(), index, onedit }: { cases: TypedCase[]; index: number; onedit: () => void } = $props();
  const typed = $derived(cases[index]);

  const COMPARISONS: Record<TypedCase['compare'], string> = {
    exact: 'is exactly',
    json: 'is this JSON',
    contains: 'has each line',
  };

  const editing = (change: () => unknown) => (): void => {
    change();
    onedit();
  };
</script>

{#if typed}
  <div class="case" role="group" aria-label="Case {index + 1}">
    <div class="row whole">
      <input
        class="input grow"
        aria-label="What it tests"
        placeholder="Case {index + 1}: what it tests"
        bind:value={typed.name}
      />
      <button class="button" onclick={editing(() => typed.files.push({ path: '', text: '' }))}>
        Add an input file
      </button>
      <button class="icon-button" aria-label="Remove this case" onclick={editing(() => cases.splice(index, 1))}>
        <X />
      </button>
    </div>
    <label class="field">
      <small>Arguments, as in a shell</small><input class="input code" spellcheck="false" bind:value={typed.args} />
    </label>
    <div class="row">
      <label class="field grow">
        <small>Standard error has each line</small><textarea
          class="input code"
          rows="1"
          spellcheck="false"
          bind:value={typed.stderr}></textarea>
      </label>
      <label class="field exit">
        <small>Exit code</small><input class="input code" inputmode="numeric" bind:value={typed.exitCode} />
      </label>
    </div>
    <label class="field">
      <small>Standard input</small><textarea class="input code" rows="3" spellcheck="false" bind:value={typed.stdin}
      ></textarea>
    </label>
    <div class="field">
      <small>
        Standard output
        <select aria-label="How the output is compared" bind:value={typed.compare} onchange={onedit}>
          {#each Object.entries(COMPARISONS) as [value, text] (value)}<option {value}>{text}</option>{/each}
        </select>
      </small>
      <textarea class="input code" rows="3" spellcheck="false" aria-label="Expected output" bind:value={typed.stdout}
      ></textarea>
    </div>
    {#each typed.files as file, at (at)}
      <div class="row whole file">
        <input class="input code" aria-label="File name" placeholder="data.csv" bind:value={file.path} />
        <textarea class="input code grow" rows="2" spellcheck="false" aria-label="File content" bind:value={file.text}
        ></textarea>
        <button class="icon-button" aria-label="Remove this file" onclick={editing(() => typed.files.splice(at, 1))}>
          <X />
        </button>
      </div>
    {/each}
  </div>
{/if}

<style>
  .case {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    align-items: start;
    gap: 8px 12px;
    padding: 12px;
    border-radius: var(--radius);
    background: var(--page);
  }

  .whole {
    grid-column: span 2;
  }

  .exit {
    width: 70px;
  }

  select {
    border: 0;
    background: var(--page);
    color: var(--accent);
    font: inherit;
  }

  .file {
    align-items: start;
  }

  .file input {
    width: 170px;
  }
</style>
