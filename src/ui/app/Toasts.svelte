<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { toasts } from './toasts.svelte.ts';
</script>

<!-- An error or a notice stays until it is dismissed, or its screen is left. -->
<svelte:window onhashchange={() => toasts.current?.stays && (toasts.current = null)} />

<div aria-live="polite">
  {#if toasts.current}
    <div class={['toast note row', { bad: toasts.current.isError }]}>
      <p class="grow">{toasts.current.text}</p>
      {#if toasts.current.action}
        <button class="button" onclick={() => toasts.act()}>{toasts.current.action.label}</button>
      {/if}
      <button class="icon-button" aria-label="Dismiss" onclick={() => (toasts.current = null)}><X /></button>
    </div>
  {/if}
</div>

<style>
  .toast {
    position: fixed;
    inset: auto 16px 56px;
    z-index: 30;
    width: fit-content;
    max-width: 560px;
    margin-inline: auto;
    border: 1px solid var(--line-strong);
    box-shadow: var(--shadow);
  }
</style>
