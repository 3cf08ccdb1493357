<script lang="ts">
  import { PROVIDERS } from '../../models/providers.ts';
  import NumberField from '../parts/NumberField.svelte';
  import ConnectionTest from './ConnectionTest.svelte';
  import type { ModelDraft } from './model-draft.svelte.ts';
  import ModelPicker from './ModelPicker.svelte';
  import WorkspaceField from './WorkspaceField.svelte';

  let { draft = $bindable(), showsPrice = false }: { draft: ModelDraft; showsPrice?: boolean } = $props();
  const id = $props.id();
  const { keysUrl, efforts, isLocal, hasWorkspaces } = $derived(draft.provider);
</script>

<div class="endpoint">
  <div class="field">
    <label for="{id}-provider">Provider</label>
    <select
      id="{id}-provider"
      class="input"
      bind:value={() => draft.providerId, (value) => draft.chooseProvider(value)}
    >
      {#each PROVIDERS as provider (provider.id)}<option value={provider.id}>{provider.name}</option>{/each}
    </select>
  </div>
  <label class="field">
    <span>Base URL</span>
    <input
      class="input"
      inputmode="url"
      spellcheck="false"
      placeholder="https://example.com/v1"
      bind:value={() => draft.baseUrl, (value) => draft.setBaseUrl(value)}
    />
  </label>
</div>

<div class="field">
  <label for="{id}-key">API key</label>
  <input
    id="{id}-key"
    class="input"
    type="password"
    autocomplete="off"
    placeholder={keysUrl ? '' : isLocal ? 'Not needed' : 'If the endpoint needs one'}
    bind:value={draft.key}
  />
  <div class="row wrap">
    <small class="grow">
      Sent only to the URL above.
      {#if keysUrl}<a href={keysUrl} target="_blank" rel="noreferrer">Get a key</a>{/if}
    </small>
    <label class="row"><input type="checkbox" bind:checked={draft.remember} /> Remember after this tab closes</label>
  </div>
</div>

{#if hasWorkspaces}<WorkspaceField bind:value={draft.workspace} />{/if}

<ModelPicker {draft} />

<div class="fields">
  <NumberField
    label="Context window"
    placeholder="Find out"
    hint="In tokens. A smaller one costs less for each call."
    bind:value={draft.window}
  />
  {#if efforts.length > 0}
    <div class="field">
      <label for="{id}-effort">Reasoning effort</label>
      <select id="{id}-effort" class="input" bind:value={draft.effort}>
        <option value={null}>The model’s default</option>
        {#each efforts as effort (effort)}<option value={effort}>{effort}</option>{/each}
      </select>
    </div>
  {/if}
</div>

{#if !isLocal}
  <details open={showsPrice}>
    <summary>Price <span class="muted">in dollars for a million tokens, which the cap relies on</span></summary>
    <div class="fields rates">
      <NumberField label="Input" placeholder="Unknown" bind:value={draft.rates.input} />
      <NumberField label="Cached input" placeholder="As input" bind:value={draft.rates.cacheRead} />
      <NumberField label="Cache write" placeholder="As input" bind:value={draft.rates.cacheWrite} />
      <NumberField label="Output" placeholder="Unknown" bind:value={draft.rates.output} />
    </div>
  </details>
{/if}

<ConnectionTest {draft} />

<style>
  .endpoint {
    display: grid;
    grid-template-columns: minmax(120px, 1fr) 2.4fr;
    gap: 12px;
  }

  .rates {
    grid-template-columns: repeat(auto-fit, minmax(100px, 1fr));
    margin-top: 8px;
  }
</style>
