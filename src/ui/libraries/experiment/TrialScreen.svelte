<script lang="ts">
  import { auditOnShow, outcomeOf, scoreGrade, SYMPTOMS } from '../../../experiments/libraries/outcomes.ts';
  import { CONDITION_NAMES } from '../../../experiments/libraries/plan.ts';
  import { NO_LIBRARY } from '../../../experiments/tasks/task.ts';
  import { plural } from '../../../util/plural.ts';
  import { reportUsage } from '../../../run/report.ts';
  import { excludedBy } from '../../../scoring/exclusion.ts';
  import { METRIC_NAMES, SCORED } from '../../../scoring/metrics.ts';
  import Failure from '../../parts/Failure.svelte';
  import { formatDollars } from '../../../util/format-dollars.ts';
  import { formatWhole } from '../../parts/format.ts';
  import { experimentHref } from '../../app/hrefs.ts';
  import { CAUSE_LOOKS, SYMPTOM_NAMES } from '../results/audit-words.ts';
  import { formatScore } from '../../../experiments/results/figures.ts';
  import CodePane from './CodePane.svelte';
  import type { OpenExperiment } from '../../experiments/open-experiment.svelte.ts';
  import { LibraryExperiment } from './library-experiment.svelte.ts';

  const { open: experiment, id }: { open: OpenExperiment; id: string } = $props();
  $effect(() => experiment.follow());

  const { row, results } = $derived(experiment);
  const { grid } = $derived(new LibraryExperiment(experiment));
  const read = $derived(experiment.record.content);
  const trial = $derived([...grid.trials, ...grid.retrials].find((each) => each.id === id));
  const grade = $derived(outcomeOf('trial', results, id));
  const spent = $derived(results.get(id)?.spent);
  const underway = $derived(experiment.underway.get(id));
  const audit = $derived(trial ? auditOnShow(trial, results) : null);
  const findings = $derived(outcomeOf('audit', results, audit)?.findings);
  const run = $derived(experiment.runHrefOf(id));
</script>

<svelte:head><title>{trial?.problem.name ?? 'Trial'} · Tabwright</title></svelte:head>

<main class="page">
  {#if trial}
    {const { task, problem, design, implementer, condition, attempt } = $derived(trial)}
    {const { reference } = $derived(problem)}
    {const isExcluded = $derived(excludedBy(problem.exclude))}
    {const scored = $derived(grade && scoreGrade(grade, reference.metrics))}
    <div class="widest">
      <header class="row wrap">
        <div class="grow">
          <a href={experimentHref(row.id)}>← {row.title}</a>
          <h1 class="clipped">{task.name} / {problem.name}</h1>
          <p class="muted">
            {design ? `Library designed by ${design.designer.label}` : CONDITION_NAMES[condition]}, attempt {attempt}{design?.revises
              ? ', revised'
              : ''}
            · solved by {implementer.label}
            {#if spent}· {plural(spent.calls, 'call')} · cost {formatDollars(reportUsage(spent).cost)}{/if}
          </p>
        </div>
        {#if run}<a class="button" href={run}>{underway?.isRunning ? 'Watch the run' : 'Open the run'}</a>{/if}
      </header>

      {#if grade && scored}
        <div class="pair">
          <section class="card" aria-label="Score">
            <div class="row score">
              <strong data-testid="score">{formatScore(scored.score)}</strong>
              {#if grade.metrics}<p>
                  {grade.passed} of {plural(grade.total, 'test')} passed, squared, × simplicity {formatScore(
                    scored.simplicity,
                  )}
                </p>
              {:else}<p class="bad prose">{grade.reason}</p>{/if}
            </div>
            {#if grade.metrics && scored.ratios}
              <table class="figures">
                <thead>
                  <tr class="caption"><th>Metric</th><th>Solution</th><th>Reference</th><th>Ratio, capped</th></tr>
                </thead>
                <tbody>
                  {#each SCORED as key (key)}
                    <tr>
                      <th scope="row">{METRIC_NAMES[key]}</th>
                      <td>{formatWhole(grade.metrics[key])}</td>
                      <td>{formatWhole(reference.metrics[key])}</td>
                      <td>{Math.min(scored.ratios[key], 1).toFixed(2)}</td>
                    </tr>
                  {/each}
                </tbody>
              </table>
            {/if}
            {#if grade.whyEnded}<small>Graded as it stood. {grade.whyEnded}</small>{/if}
          </section>
          <section class="card" aria-label="What went wrong">
            {#each SYMPTOMS as symptom (symptom)}
              {const finding = $derived(findings?.[symptom])}
              {#if finding}
                <div>
                  <h2>
                    {SYMPTOM_NAMES[symptom]}: {CAUSE_LOOKS[finding.cause].name.toLowerCase()}
                    <small>model-labelled</small>
                  </h2>
                  <p class="prose">{finding.change}</p>
                  <small class="prose">{finding.evidence}</small>
                </div>
              {/if}
            {/each}
            {#if findings}<a href={experiment.runHrefOf(audit ?? '')}>Open the audit’s run</a>{/if}
            {#if grade.failures.length > 0}
              <div>
                <h2>{plural(grade.total - grade.passed, 'failed test')}</h2>
                {#each grade.failures as { name, message }, index (index)}
                  <details>
                    <summary>{name}</summary>
                    <pre>{message}</pre>
                  </details>
                {/each}
              </div>
            {/if}
            <details open={!findings && grade.failures.length === 0}>
              <summary>The problem</summary>
              <p class="prose muted">{problem.instruction}</p>
            </details>
          </section>
        </div>
        <div class="pair">
          <CodePane title="Solution" files={grade.files} language={task.language} {read} />
          <CodePane
            title="Reference, with {reference.library === NO_LIBRARY ? 'no library' : reference.library}"
            files={reference.files.filter(([path]) => !isExcluded(path))}
            language={task.language}
            {read}
          />
        </div>
      {:else}
        <p class={['note', underway?.fault && 'bad']} role="status">
          {#if underway?.fault}This trial is not scored, since the provider or the browser failed. {underway.fault}
          {:else}This trial {underway?.isRunning ? 'is running' : 'has no result yet'}.{/if}
        </p>
        <p class="card prose">{problem.instruction}</p>
      {/if}
    </div>
  {:else}
    <Failure title="This trial cannot be opened" error="The experiment has no such trial." />
  {/if}
</main>

<style>
  .page {
    padding-top: 20px;
  }

  .page > .widest {
    gap: 14px;
    max-width: 1500px;
  }

  .pair {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(400px, 100%), 1fr));
    gap: 14px;
  }

  section.card {
    align-content: start;
    gap: 10px;
    max-height: 320px;
    overflow: auto;
  }

  .score {
    gap: 14px;
  }

  .score strong {
    font-size: 32px;
    line-height: 1;
  }

  @media (width < 480px) {
    section.card {
      max-height: none;
    }

    .figures :is(th, td):not(:first-child) {
      padding-left: 8px;
    }

    .figures th {
      white-space: normal;
    }
  }

  h2 small {
    font-weight: 400;
  }

  pre {
    padding: 2px 0 6px 14px;
  }
</style>
