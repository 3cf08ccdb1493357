<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import X from '@lucide/svelte/icons/x';
  import { agentFor } from '../../experiments/agents.ts';
  import type { Agent } from '../../experiments/job.ts';
  import type { ModelChoice } from '../../run/settings.ts';
  import { preferences } from '../app/preferences.svelte.ts';
  import ModelDialog from '../model/ModelDialog.svelte';
  import { formatPrice } from '../parts/format.ts';

  interface Props {
    /** As in “Add designer”. */
    role: string;
    title: string;
    hint: string;
    agents: Agent[];
    most?: number;
  }
  let { role, title, hint, agents = $bindable(), most = Infinity }: Props = $props();
  /** Its place in the list, or the list's length for a new one. */
  let editing = $state<number | null>(null);

  function save(index: number, choice: ModelChoice): void {
    const others = agents.filter((_, at) => at !== index).map(({ label }) => label);
    agents[index] = agentFor(choice, others);
    if (!preferences.value.model) preferences.update({ model: choice });
  }
</script>

<div class="field" role="group" aria-label={title}>
  <span>{title} <small>{hint}</small></span>
  <div class="row wrap">
    {#each agents as { label, choice }, index (label)}
      <span class="row agent">
        <button type="button" class="clipped" title="Change this model" onclick={() => (editing = index)}>
          {label} <small>{formatPrice(choice.price)}</small>
        </button>
        <button type="button" class="icon-button" aria-label="Remove {label}" onclick={() => agents.splice(index, 1)}>
          <X />
        </button>
      </span>
    {/each}
    {#if agents.length < most}
      <button type="button" class="button" onclick={() => (editing = agents.length)}><Plus /> Add {role}</button>
    {/if}
  </div>
</div>

{#if editing !== null}
  {const index = $derived(editing)}
  <ModelDialog
    choice={(agents[index] ?? agents.at(-1))?.choice ?? preferences.value.model}
    onsave={(choice) => save(index, choice)}
    onclose={() => (editing = null)}
  />
{/if}

<style>
  small {
    margin-left: 4px;
    font-weight: 400;
  }

  .agent {
    gap: 2px;
    max-width: 100%;
    padding: 2px 2px 2px 10px;
    border-radius: var(--radius);
    background: var(--raised);
  }
</style>
