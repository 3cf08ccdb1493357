<script lang="ts">
  import { untrack } from 'svelte';
  import type { JudgeLimits } from '../../../engine/experiments/judging.ts';
  import { readLimits } from '../../../run/limits.ts';
  import type { RunSettings } from '../../../run/settings.ts';
  import Dialog from '../../parts/Dialog.svelte';
  import CapFields from '../../parts/CapFields.svelte';

  interface Props {
    settings: RunSettings;
    onsave: (limits: JudgeLimits) => Promise<void>;
    onclose: () => void;
  }
  const { settings, onsave, onclose }: Props = $props();
  const typed = $state(untrack(() => readLimits(settings)));
</script>

<Dialog
  title="The judge’s cap"
  width={480}
  action={{ label: 'Save and go on', run: () => onsave(readLimits(typed)) }}
  {onclose}
>
  <div class="fields">
    <CapFields hint="Apart from the build’s." bind:maxCost={typed.maxCost} bind:maxCalls={typed.maxCalls} />
  </div>
</Dialog>
