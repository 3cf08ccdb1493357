<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import type { Snippet } from 'svelte';
  import { messageOf } from '../../util/message-of.ts';

  interface Props {
    title: string;
    /** The main button. The dialog closes when `run` resolves, and shows the message if it throws. */
    action?: { label: string; run: () => unknown };
    onclose: () => void;
    width?: number;
    children: Snippet;
  }
  const { title, action, onclose, width = 560, children }: Props = $props();

  let dialog: HTMLDialogElement;
  let problem = $state('');
  let isBusy = $state(false);

  $effect(() => {
    dialog.showModal();
    dialog.querySelector<HTMLElement>('.body :is(input, select, textarea)')?.focus();
  });

  async function submit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    if (isBusy) return;
    isBusy = true;
    try {
      await action?.run();
      dialog.close();
    } catch (error) {
      problem = messageOf(error);
    } finally {
      isBusy = false;
    }
  }
</script>

<dialog bind:this={dialog} aria-label={title} style:width="{width}px" {onclose}>
  <form onsubmit={submit} novalidate>
    <div class="row">
      <h2 class="grow clipped">{title}</h2>
      <button type="button" class="icon-button" aria-label="Close" onclick={() => dialog.close()}><X /></button>
    </div>
    <div class="body">{@render children()}</div>
    {#if problem}<p class="note bad" role="alert">{problem}</p>{/if}
    {#if action}
      <div class="row actions">
        <button type="button" class="button" onclick={() => dialog.close()}>Cancel</button>
        <button class="button primary" disabled={isBusy}>{action.label}</button>
      </div>
    {/if}
  </form>
</dialog>

<style>
  dialog {
    max-width: calc(100vw - 24px);
    max-height: none;
    padding: 0;
    border: 1px solid var(--line);
    border-radius: 10px;
    background: var(--surface);
    color: inherit;
    box-shadow: var(--shadow);
  }

  dialog::backdrop {
    background: #0007;
  }

  form {
    display: flex;
    flex-direction: column;
    gap: 14px;
    max-height: calc(100dvh - 48px);
    padding: 16px 18px 18px;
  }

  .body {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 14px;
    margin: -2px;
    padding: 2px;
    overflow: auto;
  }

  .actions {
    justify-content: end;
  }
</style>
