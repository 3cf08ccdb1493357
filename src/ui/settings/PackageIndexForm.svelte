<script lang="ts">
  import { cleanIndexUrl, DEFAULT_INDEX } from '../../runtimes/python/index-url.ts';
  import { preferences } from '../app/preferences.svelte.ts';
  import { toasts } from '../app/toasts.svelte.ts';

  let typed = $state(preferences.value.packageIndex);

  function save(event: SubmitEvent): void {
    event.preventDefault();
    void toasts.showIfFails(() => {
      preferences.update({ packageIndex: (typed = cleanIndexUrl(typed)) });
      toasts.show(typed ? 'Saved.' : 'Saved. Only the bundled packages will be used.');
    });
  }
</script>

<form class="card" onsubmit={save}>
  <h2>Python packages</h2>
  <div class="field">
    <label for="index">Package index</label>
    <div class="row">
      <input id="index" class="input" inputmode="url" spellcheck="false" placeholder="None" bind:value={typed} />
      <button type="button" class="button" disabled={typed === DEFAULT_INDEX} onclick={() => (typed = DEFAULT_INDEX)}>
        Default
      </button>
      <button class="button">Save index</button>
    </div>
    <small>
      A project’s requirements that are not bundled come from here. It must allow CORS. Leave it empty to fetch nothing.
    </small>
  </div>
</form>
