<script lang="ts">
  import { PACKAGE_NAMES } from '../../runtimes/node/bundled.ts';
  import { forgetFailure } from '../../runtimes/node/webcontainer/availability.ts';
  import { containerUse } from '../app/container-use.svelte.ts';
  import { loadStores } from '../app/lazy.ts';
  import { preferences } from '../app/preferences.svelte.ts';
  import { toasts } from '../app/toasts.svelte.ts';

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
    When they are off or cannot start, projects run in the embedded runtime. It has no network, and no packages but
    {PACKAGE_NAMES}.
  </p>
  {#if preferences.value.webContainers && containerUse.status.state === 'failed'}
    <div class="note warn row">
      <p class="grow">This tab uses the embedded runtime, since {containerUse.status.reason}.</p>
      <button class="button" onclick={() => toasts.showIfFails(tryAgain)}>Reload and try again</button>
    </div>
  {/if}
</section>
