<script lang="ts">
  import CapFields from '../parts/CapFields.svelte';
  import NumberField from '../parts/NumberField.svelte';
  import type { TypedExperimentLimits } from './limits.ts';

  let { limits = $bindable() }: { limits: TypedExperimentLimits } = $props();
</script>

<CapFields hint="One for the whole experiment." bind:maxCost={limits.maxCost} bind:maxCalls={limits.maxCalls} />
<NumberField label="Runs at once" hint="Fewer if the provider limits your rate." bind:value={limits.concurrency} />
