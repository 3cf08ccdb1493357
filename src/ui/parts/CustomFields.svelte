<!-- The user's own prompts and tools, and the checker that goes with them. -->
<script lang="ts">
  import { DOMAINS } from '../../machine/domains/index.ts';
  import { MAX_PROMPT_LENGTH, type Custom, type RunSettings } from '../../run/settings.ts';

  type Domain = RunSettings['domain'];
  interface Props {
    custom: Custom;
    domain: Domain;
    /** Without it the checker is fixed. */
    ondomain?: (domain: Domain) => void;
  }
  let { custom = $bindable(), domain, ondomain }: Props = $props();

  const CHECKERS: Record<Domain, string> = {
    text: 'None',
    python: 'Python: pylint and pytest',
    node: 'Node: lint and node:test',
    book: 'Book: layout and a model’s review',
  };

  /** What the user has not edited follows the checker. */
  function choose(chosen: Domain): void {
    const [was, now] = [DOMAINS[domain], DOMAINS[chosen]];
    for (const key of ['planner', 'builder'] as const) if (custom[key] === was[key]) custom[key] = now[key];
    custom.tools = now.tools.filter((name) => custom.tools.includes(name) || !was.tools.includes(name));
    ondomain?.(chosen);
  }
</script>

{#if ondomain}
  <div class="field">
    <label for="checker">Checker</label>
    <select id="checker" class="input fitted" bind:value={() => domain, choose}>
      {#each Object.entries(CHECKERS) as [value, name] (value)}<option {value}>{name}</option>{/each}
    </select>
    <small>
      {domain === 'text'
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
  <span>Prompt for each instruction</span>
  <textarea class="input code" rows="6" maxlength={MAX_PROMPT_LENGTH} bind:value={custom.builder}></textarea>
</label>
<div class="field" role="group" aria-label="Tools">
  <span>Tools <small>beside complete_instruction</small></span>
  <div class="row wrap tools">
    {#each DOMAINS[domain].tools as name (name)}
      <label class="row"><input type="checkbox" value={name} bind:group={custom.tools} /> <code>{name}</code></label>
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
