<script lang="ts">
  import { cleanContainersKey } from '../../runtimes/node/webcontainer/api-key.ts';
  import { forgetFailure } from '../../runtimes/node/webcontainer/availability.ts';
  import { browserKeys } from '../../storage/keys.ts';
  import { containerUse } from '../app/container-use.svelte.ts';
  import { loadStores } from '../app/lazy.ts';
  import { preferences } from '../app/preferences.svelte.ts';
  import { toasts } from '../app/toasts.svelte.ts';

  const id = $props.id();
  let typed = $state(preferences.value.webContainersKey);

  function saveKey(event: SubmitEvent): void {
    event.preventDefault();
    void toasts.showIfFails(() => {
      preferences.update({ webContainersKey: (typed = cleanContainersKey(typed, browserKeys.all())) });
      forgetFailure();
      toasts.show(
        containerUse.status.state === 'idle' ? 'Saved.' : 'Saved. It takes effect when the page is reloaded.',
      );
    });
  }

  async function tryAgain(): Promise<void> {
    if ((await (await loadStores()).tabs.running()).size > 0)
      throw new Error('This reloads the page. Pause your runs first.');
    forgetFailure();
    location.reload();
  }
</script>

<section class="card">
  <h2>Node projects</h2>
  <label class="row">
    <input
      type="checkbox"
      checked={preferences.value.webContainers}
      onchange={({ currentTarget }) => preferences.update({ webContainers: currentTarget.checked })}
    />
    Run them in WebContainers
  </label>
  <p class="muted">
    WebContainers install packages from npm, and give you a terminal. They load from StackBlitz, and the code in them
    has network access, though never your key. Commercial use needs
    <a href="https://webcontainers.io/enterprise" target="_blank" rel="noreferrer">a licence from StackBlitz</a>.
  </p>
  <p class="muted">
    When they are off or cannot start, projects run in the embedded runtime. It has no network, and takes only packages
    that are pure JavaScript.
  </p>
  {#if preferences.value.webContainers}
    <form class="field" onsubmit={saveKey}>
      <label for={id}>WebContainers key</label>
      <div class="row">
        <input {id} class="input" autocomplete="off" spellcheck="false" placeholder="None" bind:value={typed} />
        <button class="button">Save key</button>
      </div>
      <small>
        StackBlitz’s API key for this site, if they ask for one. It is not secret, and localhost needs none.
      </small>
    </form>
  {/if}
  {#if preferences.value.webContainers && containerUse.status.state === 'failed'}
    <div class="note warn row wrap">
      <p class="grow">This tab uses the embedded runtime, since {containerUse.status.reason}.</p>
      <button class="button" onclick={() => toasts.showIfFails(tryAgain)}>Reload and try again</button>
    </div>
    {#if containerUse.status.detail}<pre data-testid="containers-detail">{containerUse.status.detail}</pre>{/if}
  {/if}
</section>

<style>
  pre {
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
</style>
