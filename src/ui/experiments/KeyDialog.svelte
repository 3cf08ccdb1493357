<script lang="ts">
  import { cleanKey, cleanWorkspace } from '../../models/endpoint.ts';
  import { providerAt } from '../../models/providers.ts';
  import { saveKey } from '../../storage/keys.ts';
  import WorkspaceField from '../model/WorkspaceField.svelte';
  import Dialog from '../parts/Dialog.svelte';

  const { baseUrl, onsave, onclose }: { baseUrl: string; onsave: () => void; onclose: () => void } = $props();
  let key = $state('');
  let workspace = $state('');
  let remember = $state(false);

  function save(): void {
    saveKey(baseUrl, cleanKey(key), remember, cleanWorkspace(workspace));
    onsave();
  }
</script>

<Dialog title="Change the key" width={480} action={{ label: 'Save and resume', run: save }} {onclose}>
  <label class="field">
    <span>API key</span>
    <input class="input" type="password" autocomplete="off" bind:value={key} />
    <small class="prose">Sent only to {baseUrl}.</small>
  </label>
  {#if providerAt(baseUrl).hasWorkspaces}<WorkspaceField bind:value={workspace} />{/if}
  <label class="row"><input type="checkbox" bind:checked={remember} /> Remember after this tab closes</label>
</Dialog>
