<script lang="ts">
  import NumberField from '../parts/NumberField.svelte';
  import type { TypedExperimentLimits } from './limits.ts';

  let { limits = $bindable() }: { limits: TypedExperimentLimits } = $props();
</script>

<NumberField
  label="Spending cap ($)"
  placeholder="No cap"
  hint="One for the whole experiment."
  bind:value={limits.maxCost}
/>
<NumberField
  label="Call limit"
  placeholder="No limit"
  hint="For calls whose cost is unknown."
  bind:value={limits.maxCalls}
/>
<NumberField label="Runs at once" hint="Fewer if the provider limits your rate." bind:value={limits.concurrency} />
