<script lang="ts">
  import { cleanSourceUrl } from '../../runtimes/source-url.ts';
  import { preferences } from '../app/preferences.svelte.ts';
  import { toasts } from '../app/toasts.svelte.ts';

  interface Props {
    setting: 'packageIndex' | 'npmRegistry';
    title: string;
    label: string;
    /** What it is called in a sentence. */
    noun: string;
    usual: string;
  }

  const { setting, title, label, noun, usual }: Props = $props();
  // svelte-ignore state_referenced_locally
  let typed = $state(preferences.value[setting]);

  function save(event: SubmitEvent): void {
    event.preventDefault();
    void toasts.showIfFails(() => {
      preferences.update({ [setting]: (typed = cleanSourceUrl(typed, noun)) });
      toasts.show(typed ? 'Saved.' : 'Saved. Only the bundled packages will be used.');
    });
  }
</script>

<form class="card" onsubmit={save}>
  <h2>{title}</h2>
  <div class="field">
    <label for={setting}>{label}</label>
    <div class="row">
      <input id={setting} class="input" inputmode="url" spellcheck="false" placeholder="None" bind:value={typed} />
      <button type="button" class="button" disabled={typed === usual} onclick={() => (typed = usual)}>Default</button>
      <button class="button">Save {noun.split(' ').at(-1)}</button>
    </div>
    <small>
      A project’s packages that are not bundled come from here. It must allow CORS. Leave it empty to fetch nothing.
    </small>
  </div>
</form>
