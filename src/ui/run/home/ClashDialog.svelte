<script lang="ts">
  import type { LinkedFolder } from '../../../engine/home/linked-folder.ts';
  import Dialog from '../../parts/Dialog.svelte';
  import Failure from '../../parts/Failure.svelte';
  import TextDiff from './TextDiff.svelte';

  const { folder, path, onclose }: { folder: LinkedFolder; path: string; onclose: () => void } = $props();
  let keep = $state<'folder' | 'run'>('folder');
</script>

<Dialog
  title="Two versions of {path}"
  width={760}
  action={{ label: 'Keep that one', run: () => folder.resolve(path, keep) }}
  {onclose}
>
  <div class="field" role="radiogroup" aria-label="The version to keep">
    <label class="row choice">
      <input type="radio" value="folder" bind:group={keep} />
      <span>Keep the folder’s. <small>The run’s stays in its history.</small></span>
    </label>
    <label class="row choice">
      <input type="radio" value="run" bind:group={keep} />
      <span>Keep the run’s. <small>The folder’s is overwritten, and cannot be brought back from here.</small></span>
    </label>
  </div>
  {#await folder.versionsOf(path) then { here, there }}
    <TextDiff {here} {there} />
  {:catch error}
    <Failure title="The file could not be read" {error} />
  {/await}
</Dialog>
