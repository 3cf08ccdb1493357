<!-- What stands against a run, by kind. Each finding leads to its place, and can be handed back to the model. -->
<script lang="ts">
  import Wrench from '@lucide/svelte/icons/wrench';
  import { checkAgain, mend } from '../../../engine/steering.ts';
  import { isProvisional } from '../../../run/check.ts';
  import { groupFindings, isNote, type Finding, type FindingGroup } from '../../../run/findings.ts';
  import { formatWhole } from '../../parts/format.ts';
  import { getRun } from '../run-view.svelte.ts';
  import FindingText from './FindingText.svelte';

  const FIRST_SHOWN = 20;
  const NOT_THE_BUILDERS = [
    'partial',
    'not-checked',
    'not-parsed',
    'unproven',
    'left-over',
    'examiner-lint',
    'to-judge-again',
  ];

  const { findings }: { findings: Finding[] } = $props();
  const run = getRun();
  let opened = $state<string[]>([]);

  const { isOver } = $derived(run);
  // What was done to the tests comes before what is merely missing, and what nobody can mend comes last.
  const rankOf = ({ severity, findings: [first] }: FindingGroup): number =>
    severity === 'failure'
      ? 0
      : first?.due === 'never'
        ? 3
        : first?.unit === 'test' && first.instruction !== undefined
          ? 1
          : 2;
  const groups = $derived(groupFindings(findings).sort((a, b) => rankOf(a) - rankOf(b)));
  const notes = $derived(findings.filter(isNote));
  // What an instruction did or left undone is history, and what our runtime lacks is not the model's to mend.
  const canMend = ({ kind, unit, severity }: Finding): boolean =>
    severity !== 'note' && unit !== 'instruction' && !NOT_THE_BUILDERS.includes(kind);
  const mendable = $derived(findings.filter(canMend));
</script>

{#if isOver}
  {const mayDiffer = $derived(run.state.check !== null && isProvisional(run.state.check))}
  {#if mendable.length > 1 || mayDiffer}
    <p class="row wrap">
      {#if mendable.length > 1}
        <button class="button primary" onclick={() => run.goOn(() => mend(mendable))}>
          <Wrench /> Mend all {formatWhole(mendable.length)}
        </button>
      {/if}
      {#if mayDiffer}<button class="button" onclick={() => run.goOn(checkAgain)}>Check again</button>{/if}
    </p>
  {/if}
{/if}
{#each groups as { label, severity, findings: all }, at (at)}
  {const key = $derived(`${severity} ${all[0]?.kind ?? ''}`)}
  {const shown = $derived(opened.includes(key) ? all : all.slice(0, FIRST_SHOWN))}
  <section>
    <h3 class={severity === 'failure' ? 'bad' : 'warn'}>{label} <small>({severity})</small></h3>
    <ul>
      {#each shown as finding, index (index)}
        <li class="row">
          <div class="grow"><FindingText {finding} /></div>
          {#if isOver && canMend(finding)}
            <button class="button" title="Ask the model to mend this" onclick={() => run.goOn(() => mend([finding]))}>
              Mend
            </button>
          {/if}
        </li>
      {/each}
    </ul>
    {#if shown.length < all.length}
      <p><button class="link" onclick={() => opened.push(key)}>Show all {formatWhole(all.length)}</button></p>
    {/if}
  </section>
{/each}
{#if notes.length > 0}
  <section class="muted">
    <h3>Notes</h3>
    <ul>
      {#each opened.includes('notes') ? notes : notes.slice(0, FIRST_SHOWN) as finding, index (index)}
        <li><FindingText {finding} /></li>
      {/each}
    </ul>
    {#if notes.length > FIRST_SHOWN && !opened.includes('notes')}
      <p><button class="link" onclick={() => opened.push('notes')}>Show all {formatWhole(notes.length)}</button></p>
    {/if}
  </section>
{/if}

<style>
  h3::first-letter {
    text-transform: uppercase;
  }
  h3 small {
    margin-left: 4px;
    font-weight: normal;
  }
  li {
    align-items: start;
    overflow-wrap: anywhere;
  }
  li + li {
    margin-top: 8px;
  }
</style>
