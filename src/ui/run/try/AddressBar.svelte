<script lang="ts">
  import RotateCw from '@lucide/svelte/icons/rotate-cw';
  import type { Snippet } from 'svelte';

  interface Props {
    address: string;
    ongo: () => void;
    /** Buttons before the address, and after it. */
    before?: Snippet;
    children: Snippet;
  }
  let { address = $bindable(), ongo, before, children }: Props = $props();

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    ongo();
  }
</script>

<form class="pane-bar row" data-address-bar onsubmit={submit}>
  {@render before?.()}
  <button class="icon-button" aria-label="Load the address"><RotateCw /></button>
  <input class="input" aria-label="Address" spellcheck="false" bind:value={address} />
  {@render children()}
</form>

<style>
  form.pane-bar.row {
    padding-left: 6px;
    border-bottom: 1px solid var(--line);
  }

  input.input {
    min-width: 60px;
    min-height: 24px;
    padding-block: 1px;
    font: 12px var(--mono);
  }
</style>
