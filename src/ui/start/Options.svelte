<script lang="ts">
  import { kindNamed, KINDS } from '../../kinds/index.ts';
  import { messageOf } from '../../util/message-of.ts';
  import { preferences } from '../app/preferences.svelte.ts';
  import NumberField from '../parts/NumberField.svelte';
  import PlanEditor from '../parts/PlanEditor.svelte';
  import { CUSTOM, specDraft } from './spec-draft.svelte.ts';

  const { kind } = $derived(specDraft);
</script>

<div class="fields">
  <div class="field">
    <label for="kind">Project</label>
    <select id="kind" class="input" bind:value={specDraft.choice}>
      {#each KINDS.filter((each) => !each.needsOwnPrompts) as { name, label } (name)}<option value={name}>
          {label}
        </option>{/each}
      <option value={CUSTOM}>Custom</option>
    </select>
  </div>
  <div class="field">
    <label for="planning">Plan</label>
    <select id="planning" class="input" bind:value={specDraft.plannedBy}>
      <option value="model">The model plans</option>
      <option value="review">I review its plan first</option>
      <option value="own">I write the plan</option>
    </select>
  </div>
  <NumberField label="Spending cap ($)" placeholder="No cap" bind:value={specDraft.maxCost} />
</div>
{#if kindNamed(kind).toolchain}
  <label class="row">
    <input
      type="checkbox"
      bind:checked={() => preferences.value.examines, (on) => preferences.update({ examines: on })}
    />
    <span>Prove each requirement <span class="muted">with an examiner’s tests, and repair what fails</span></span>
  </label>
{/if}
{#if specDraft.choice === CUSTOM}
  {#await import('../parts/CustomFields.svelte') then { default: CustomFields }}
    <CustomFields bind:custom={specDraft.own.fields} {kind} onkind={(chosen) => (specDraft.kind = chosen)} />
  {:catch error}
    <p class="note warn" role="alert">{messageOf(error)}</p>
  {/await}
{/if}
{#if specDraft.plannedBy === 'own'}
  <div class="field">
    <span>Your plan <small>For each step, the model starts afresh from the spec and the files.</small></span>
    <PlanEditor bind:instructions={specDraft.planning.plan} />
  </div>
{/if}
