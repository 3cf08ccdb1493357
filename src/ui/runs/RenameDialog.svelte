<script lang="ts">
  import { untrack } from 'svelte';
  import { loadStores } from '../app/lazy.ts';
  import Dialog from '../parts/Dialog.svelte';

  interface Props {
    id: string;
    title: string;
    onrename: (title: string) => unknown;
    onclose: () => void;
  }
  const { id, title, onrename, onclose }: Props = $props();
  let typed = $state(untrack(() => title));

  async function rename(): Promise<void> {
    if (!typed.trim()) throw new Error('A run needs a name.');
    await (await loadStores()).runs.amend(id, { title: typed.trim() });
    onrename(typed.trim());
  }
</script>

<Dialog title="Rename this run" width={420} action={{ label: 'Rename', run: rename }} {onclose}>
  <input class="input" aria-label="Name" maxlength="120" bind:value={typed} />
</Dialog>
