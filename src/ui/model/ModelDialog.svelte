<script lang="ts">
  import { untrack } from 'svelte';
  import type { ModelChoice } from '../../run/settings.ts';
  import Dialog from '../parts/Dialog.svelte';
  import { ModelDraft } from './model-draft.svelte.ts';
  import ModelForm from './ModelForm.svelte';

  interface Props {
    choice: ModelChoice | null;
    label?: string;
    /** What is wrong with the present choice. */
    reason?: string;
    showsPrice?: boolean;
    onsave: (choice: ModelChoice) => unknown;
    onclose: () => void;
  }
  const { choice, label = 'Save', reason, showsPrice, onsave, onclose }: Props = $props();
  let draft = $state.raw(new ModelDraft(untrack(() => choice)));
</script>

<Dialog title="Choose a model" width={620} action={{ label, run: async () => onsave(await draft.save()) }} {onclose}>
  {#if reason}<p class="note bad">{reason}</p>{/if}
  <ModelForm bind:draft {showsPrice} />
</Dialog>
