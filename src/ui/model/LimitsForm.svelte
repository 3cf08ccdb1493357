<script lang="ts">
  import CapFields from '../parts/CapFields.svelte';
  import NumberField from '../parts/NumberField.svelte';
  import type { TypedLimits } from '../../run/limits.ts';

  let { limits = $bindable() }: { limits: TypedLimits } = $props();
</script>

<div class="fields">
  <CapFields
    hint="No request may take the total past it."
    bind:maxCost={limits.maxCost}
    bind:maxCalls={limits.maxCalls}
  />
  <NumberField label="Most steps" placeholder="No limit" hint="In one plan." bind:value={limits.maxInstructions} />
  <NumberField label="Check time limit (s)" hint="A check that takes longer fails." bind:value={limits.checkSeconds} />
  <NumberField label="Stall limit (s)" hint="A silent stream is tried again." bind:value={limits.stallSeconds} />
</div>
