<script lang="ts">
  import { providerById } from '../../models/providers.ts';
  import { forgetKey, savedKeys } from '../../storage/keys.ts';
  import { offline } from '../app/offline.svelte.ts';
  import { preferences } from '../app/preferences.svelte.ts';
  import { toasts } from '../app/toasts.svelte.ts';
  import { readLimits, type TypedLimits } from '../../run/limits.ts';
  import LimitsForm from '../model/LimitsForm.svelte';
  import ModelDialog from '../model/ModelDialog.svelte';
  import { formatCount, formatPrice } from '../parts/format.ts';
  import StorageUse from '../runs/StorageUse.svelte';
  import ExaminerForm from './ExaminerForm.svelte';
  import OfflineUse from './OfflineUse.svelte';
  import { DEFAULT_REGISTRY } from '../../runtimes/node/registry/registry-url.ts';
  import { DEFAULT_INDEX } from '../../runtimes/python/index-url.ts';
  import PackageSourceForm from './PackageSourceForm.svelte';
  import WebContainersForm from './WebContainersForm.svelte';

  const THEMES = [
    ['system', 'As the system'],
    ['light', 'Light'],
    ['dark', 'Dark'],
  ] as const;

  const { model, theme, defaults } = $derived(preferences.value);
  let limits = $state<TypedLimits>(readLimits(preferences.value.defaults));
  let keys = $state.raw(savedKeys());
  let isChoosing = $state(false);

  function saveLimits(event: SubmitEvent): void {
    event.preventDefault();
    void toasts.showIfFails(() => {
      preferences.update({ defaults: { ...defaults, ...readLimits(limits) } });
      toasts.show('Saved. New runs use these limits.');
    });
  }

  function forget(baseUrl: string): void {
    forgetKey(baseUrl);
    keys = savedKeys();
  }
</script>

<svelte:head><title>Settings · Tabwright</title></svelte:head>

<main class="page">
  <div>
    <h1>Settings</h1>

    <section class="card">
      <h2>Model for new runs</h2>
      <div class="row">
        {#if model}
          <p class="grow prose">
            <strong>{model.model}</strong><br /><small>
              {[
                providerById(model.provider).name,
                `${formatCount(model.window)} window`,
                formatPrice(model.price),
              ].join(' · ')}
            </small>
          </p>
        {:else}
          <p class="grow muted">None yet. Use a hosted provider with your own key, or a model on your machine.</p>
        {/if}
        <button class="button" onclick={() => (isChoosing = true)}>{model ? 'Change' : 'Choose a model'}</button>
      </div>
    </section>

    <ExaminerForm onchosen={() => (keys = savedKeys())} />

    <section class="card">
      <h2>Keys</h2>
      {#each keys as { baseUrl, isRemembered } (baseUrl)}
        <div class="row">
          <code class="grow clipped">{baseUrl}</code>
          <small>{isRemembered ? 'Remembered in this browser' : 'Until this tab closes'}</small>
          <button class="button" aria-label="Forget the key for {baseUrl}" onclick={() => forget(baseUrl)}>
            Forget
          </button>
        </div>
      {:else}
        <p class="muted">No key is held. A key belongs to one base URL, and never enters a run, an export or a link.</p>
      {/each}
    </section>

    <form class="card" onsubmit={saveLimits}>
      <h2>Limits for new runs</h2>
      <LimitsForm bind:limits />
      <div><button class="button">Save limits</button></div>
    </form>

    <PackageSourceForm
      setting="packageIndex"
      title="Python packages"
      label="Package index"
      noun="package index"
      usual={DEFAULT_INDEX}
    />

    <PackageSourceForm
      setting="npmRegistry"
      title="npm packages"
      label="npm registry"
      noun="npm registry"
      usual={DEFAULT_REGISTRY}
    />

    <WebContainersForm />

    <section class="card">
      <h2>Appearance</h2>
      <div class="row themes" role="radiogroup" aria-label="Theme">
        {#each THEMES as [value, text] (value)}
          <label class="row">
            <input
              type="radio"
              name="theme"
              checked={theme === value}
              onchange={() => preferences.update({ theme: value })}
            />
            {text}
          </label>
        {/each}
      </div>
    </section>

    <OfflineUse />

    <section class="card">
      <h2>Storage</h2>
      {#key offline.copy?.isSaving || offline.copy?.savedBytes}<StorageUse />{/key}
    </section>
  </div>
</main>

{#if isChoosing}
  <ModelDialog
    choice={model}
    onsave={(choice) => preferences.update({ model: choice })}
    onclose={() => ([isChoosing, keys] = [false, savedKeys()])}
  />
{/if}

<style>
  .themes {
    gap: 18px;
  }
</style>
