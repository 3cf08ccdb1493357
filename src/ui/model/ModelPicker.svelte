<script lang="ts">
  import { messageOf } from '../../util/message-of.ts';
  import { formatCount, formatPrice } from '../parts/format.ts';
  import type { ModelDraft } from './model-draft.svelte.ts';

  const { draft }: { draft: ModelDraft } = $props();
  const id = $props.id();

  let isListing = $state(false);
  let problem = $state('');

  const matching = $derived.by(() => {
    const offered = draft.offered ?? [];
    const typed = draft.model.trim().toLowerCase();
    const isPicked = offered.some((model) => model.id === draft.model);
    return isPicked ? offered : offered.filter((model) => model.id.toLowerCase().includes(typed));
  });

  async function list(): Promise<void> {
    [isListing, problem] = [true, ''];
    await draft.list().catch((error: unknown) => (problem = messageOf(error)));
    isListing = false;
  }
</script>

<div class="field">
  <label for={id}>Model</label>
  <div class="row">
    <input {id} class="input" spellcheck="false" bind:value={() => draft.model, (value) => draft.setModel(value)} />
    <button type="button" class="button" disabled={isListing} onclick={list}>
      {isListing ? 'Asking…' : 'List models'}
    </button>
  </div>
  {#if problem}<p class="note bad" role="alert">{problem}</p>{/if}
  {#if draft.offered}
    <div class="models" role="radiogroup" aria-label="Offered by this endpoint">
      {#each matching as model (model)}
        <label class="row">
          <input type="radio" name={id} checked={model.id === draft.model} onchange={() => draft.pick(model)} />
          <span class="grow clipped">{model.id}</span>
          {#if model.window}<small>{formatCount(model.window)} window</small>{/if}
          {#if !draft.provider.isLocal}<small class="price">{formatPrice(model.price)}</small>{/if}
        </label>
      {:else}
        <p class="muted">The endpoint lists no such model. You can still type any name.</p>
      {/each}
    </div>
  {/if}
</div>

<style>
  .models {
    max-height: 170px;
    overflow: auto;
    border: 1px solid var(--line);
    border-radius: var(--radius);
  }

  .models > * {
    padding: 4px 9px;
  }

  .models label:hover {
    background: var(--raised);
  }

  .price {
    min-width: 125px;
    text-align: right;
  }
</style>
