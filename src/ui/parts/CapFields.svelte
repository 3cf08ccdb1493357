<script lang="ts">
  import type { TypedLimits } from '../../run/limits.ts';
  import NumberField from './NumberField.svelte';

  interface Props extends Pick<TypedLimits, 'maxCost' | 'maxCalls'> {
    /** What the spending cap covers. */
    hint: string;
  }
  let { maxCost = $bindable(), maxCalls = $bindable(), hint }: Props = $props();
</script>

<NumberField label="Spending cap ($)" placeholder="No cap" {hint} bind:value={maxCost} />
<NumberField label="Call limit" placeholder="No limit" hint="For calls whose cost is unknown." bind:value={maxCalls} />
