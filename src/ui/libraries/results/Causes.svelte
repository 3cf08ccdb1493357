<script lang="ts">
  import { SYMPTOMS } from '../../../experiments/libraries/outcomes.ts';
  import type { LdbResult, TrialRow } from '../../../experiments/results/ldb-result.ts';
  import { byContender } from '../../../experiments/results/leaderboard.ts';
  import { CAUSES } from '../../../run/diagnosis.ts';
  import { plural } from '../../../util/plural.ts';
  import { CAUSE_LOOKS, SYMPTOM_NAMES } from './audit-words.ts';
  import type { ResultView, TrialLinks } from './result-view.svelte.ts';

  interface Props {
    result: LdbResult;
    trials: TrialRow[];
    links?: TrialLinks;
    picked: ResultView['cause'];
  }
  let { result, trials, links, picked = $bindable() }: Props = $props();

  const contenders = $derived(
    byContender(
      result,
      trials.filter(({ audit }) => audit),
    ),
  );
  const chosen = $derived(
    contenders
      .find(({ name }) => name === picked?.contender)
      ?.trials.flatMap((trial) => {
        const finding = picked && trial.audit?.[picked.symptom];
        return finding && finding.cause === picked?.cause ? { trial, finding } : [];
      }) ?? [],
  );
</script>

{#if contenders.length > 0}
  <section class="card" aria-label="Causes">
    <p class="muted">
      For each solution that failed a test or is longer than the reference, an auditor names the smallest change to the
      library that would have prevented it. The causes are <strong>model-labelled</strong>. Pick one to see its trials.
    </p>
    {#each SYMPTOMS as symptom (symptom)}
      <div class="bars" role="group" aria-label={SYMPTOM_NAMES[symptom]}>
        <h2>{SYMPTOM_NAMES[symptom]}</h2>
        {#each contenders as { name, trials: audited } (name)}
          {const findings = $derived(audited.map(({ audit }) => audit?.[symptom]).filter((each) => each !== undefined))}
          {const unanswered = $derived(findings.filter((each) => each === null).length)}
          <span class="clipped">{name}</span>
          <div class="bar">
            {#each CAUSES as cause (cause)}
              {const count = $derived(findings.filter((each) => each?.cause === cause).length)}
              {#if count > 0}
                <button
                  class="clipped"
                  style:flex={count}
                  style:background={CAUSE_LOOKS[cause].colour}
                  aria-label="{name}: {CAUSE_LOOKS[cause].name} {count}"
                  aria-pressed={picked?.symptom === symptom && picked.contender === name && picked.cause === cause}
                  onclick={() => (picked = { symptom, contender: name, cause })}
                >
                  {count}{count / findings.length > 0.14 ? ` ${CAUSE_LOOKS[cause].name}` : ''}
                </button>
              {/if}
            {/each}
            {#if unanswered > 0}<small class="clipped" style:flex={unanswered}>{unanswered} not judged</small>{/if}
            {#if findings.length === 0}<small>None</small>{/if}
          </div>
        {/each}
      </div>
    {/each}
    <ul class="row wrap key">
      {#each Object.values(CAUSE_LOOKS) as { name, meaning, colour } (name)}
        <li class="row" title={meaning}><i style:background={colour}></i> {name}</li>
      {/each}
    </ul>
  </section>
  {#if picked && chosen.length > 0}
    <section class="card" aria-label="Trials with this cause">
      <div>
        <h2>
          {SYMPTOM_NAMES[picked.symptom]} from {CAUSE_LOOKS[picked.cause].name.toLowerCase()}: {plural(
            chosen.length,
            'trial',
          )}
        </h2>
        <small>{picked.contender}. {CAUSE_LOOKS[picked.cause].meaning}</small>
      </div>
      {#each chosen as { trial, finding }, index (index)}
        {const name = $derived(`${trial.task} / ${trial.problem}, by ${trial.implementor}`)}
        <div>
          {#if links}<a href={links.hrefOf(trial.name)}>{name}</a>{:else}<strong>{name}</strong>{/if}
          <p class="prose">{finding.change}</p>
        </div>
      {/each}
    </section>
  {/if}
{:else}
  <div class="card">
    <div class="empty">
      <h2>Nothing has been audited</h2>
      <p>
        An auditor says what to change in the library. It reads only the solutions with a library that failed a test, or
        have more lines than the reference.
      </p>
    </div>
  </div>
{/if}

<style>
  .bars {
    display: grid;
    grid-template-columns: minmax(0, 220px) minmax(50%, 1fr);
    align-items: center;
    gap: 6px 14px;
  }

  .bars h2 {
    grid-column: span 2;
  }

  .bar {
    display: flex;
    gap: 2px;
    line-height: 26px;
  }

  .bar > * {
    min-width: 26px;
    padding: 0 8px;
    border-radius: 4px;
    font-size: 12px;
  }

  button {
    color: white;
    outline-offset: 1px;
  }

  button:is(:hover, [aria-pressed='true']) {
    outline: 2px solid var(--text);
  }

  small.clipped {
    background: var(--raised);
  }

  .key {
    gap: 4px 18px;
  }

  i {
    width: 10px;
    height: 10px;
    border-radius: 2px;
  }
</style>
