<script lang="ts">
  import NumberField from '../parts/NumberField.svelte';
  import type { TypedLimits } from '../../run/limits.ts';

  let { limits = $bindable() }: { limits: TypedLimits } = $props();
</script>

<div class="fields">
  <NumberField
    label="Spending cap ($)"
    placeholder="No cap"
    hint="No request may take the total past it."
    bind:value={limits.maxCost}
  />
  <NumberField
    label="Call limit"
    placeholder="No limit"
    hint="For calls whose cost is unknown."
    bind:value={limits.maxCalls}
  />
  <NumberField
    label="Most instructions"
    placeholder="No limit"
    hint="In one plan."
    bind:value={limits.maxInstructions}
  />
  <NumberField label="Check time limit (s)" hint="A check that takes longer fails." bind:value={limits.checkSeconds} />
  <NumberField label="Stall limit (s)" hint="A silent stream is tried again." bind:value={limits.stallSeconds} />
</div>
