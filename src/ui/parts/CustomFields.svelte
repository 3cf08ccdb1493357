<!-- The user's own prompts and tools, and the checker that goes with them. -->
<script lang="ts">
  import { toolNamesOf } from '../../engine/tool-names.ts';
  import { kindNamed, KINDS } from '../../kinds/index.ts';
  import { MAX_PROMPT_LENGTH } from '../../run/settings.ts';
  import type { Custom } from './custom.ts';

  interface Props {
    custom: Custom;
    kind: string;
    /** Without it the checker is fixed. */
    onkind?: (kind: string) => void;
  }
  let { custom = $bindable(), kind, onkind }: Props = $props();

  const CHECKERS = KINDS.toSorted((a, b) => Number(a.checker !== null) - Number(b.checker !== null));
  const possible = $derived(toolNamesOf(kindNamed(kind)));

  /** What the user has not edited follows the checker. */
  function choose(chosen: string): void {
    const [was, now] = [kindNamed(kind), kindNamed(chosen)];
    for (const key of ['planner', 'builder'] as const)
      if (custom[key] === was.prompts[key]) custom[key] = now.prompts[key];
    custom.tools = toolNamesOf(now).filter((name) => isChosen(name) || !possible.includes(name));
    onkind?.(chosen);
  }

  const isChosen = (name: string): boolean => custom.tools?.includes(name) ?? true;

  function setChosen(name: string, isOn: boolean): void {
    custom.tools = possible.filter((each) => (each === name ? isOn : isChosen(each)));
  }
</script>

{#if onkind}
  <div class="field">
    <label for="checker">Checker</label>
    <select id="checker" class="input fitted" bind:value={() => kind, choose}>
      {#each CHECKERS as { name, wording } (name)}<option value={name}>{wording.checker}</option>{/each}
    </select>
    <small>
      {kindNamed(kind).checker === null
        ? 'Nothing holds the model to its word, and the run ends as unchecked.'
        : 'What this checker needs and offers is told to the model after your prompts.'}
    </small>
  </div>
{/if}
<label class="field">
  <span>Prompt for planning</span>
  <textarea class="input code" rows="5" maxlength={MAX_PROMPT_LENGTH} bind:value={custom.planner}></textarea>
</label>
<label class="field">
  <span>Prompt for each step</span>
  <textarea class="input code" rows="6" maxlength={MAX_PROMPT_LENGTH} bind:value={custom.builder}></textarea>
</label>
<div class="field" role="group" aria-label="Tools">
  <span>Tools <small>beside complete_instruction</small></span>
  <div class="row wrap tools">
    {#each possible as name (name)}
      <label class="row">
        <input type="checkbox" bind:checked={() => isChosen(name), (isOn) => setChosen(name, isOn)} />
        <code>{name}</code>
      </label>
    {/each}
  </div>
</div>

<style>
  select {
    justify-self: start;
  }

  .tools {
    gap: 4px 16px;
  }

  span small {
    font-weight: 400;
  }
</style>
