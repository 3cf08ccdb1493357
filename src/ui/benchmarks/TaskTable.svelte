<!-- One task's means over the seeds. A row opens to its runs. -->
<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import { sum } from 'd3-array';
  import { SvelteSet } from 'svelte/reactivity';
  import { HUMANEVAL } from '../../experiments/benchmarks/grid.ts';
  import { METHODS } from '../../experiments/benchmarks/methods.ts';
  import type { BenchmarkPlan } from '../../experiments/benchmarks/plan.ts';
  import { describePublished } from '../../experiments/benchmarks/published.ts';
  import {
    describeVerdicts,
    FIGURES,
    figuresOf,
    formatFigure,
    marginOf,
    VERDICT_WORDS,
    type Figure,
    type MeanRow,
    type RunRow,
  } from '../../experiments/benchmarks/table.ts';
  import { plural } from '../../util/plural.ts';
  import type { OpenExperiment } from '../experiments/open-experiment.svelte.ts';
  import HiddenFailures from './HiddenFailures.svelte';

  const { task, rows, plan, open }: { task: string; rows: MeanRow[]; plan: BenchmarkPlan; open: OpenExperiment } =
    $props();

  const isHumanEval = $derived(task === HUMANEVAL);
  const allRuns = $derived(rows.flatMap(({ runs }) => runs));
  const hasHiddenTests = $derived(rows.some(({ green }) => green));
  const isWorthAColumn = (figure: Figure): boolean =>
    figure === 'hiddenUnexamined'
      ? allRuns.some((run) => run[figure] !== null)
      : figure !== 'features' || !hasHiddenTests || plan.judge !== null;
  const columns = $derived(allRuns.slice(0, 1).flatMap(figuresOf).filter(isWorthAColumn));
  /** The paper's figure stands beside ours. */
  const compared = $derived<Figure>(isHumanEval ? 'passAt1' : 'features');
  const hasVerdicts = $derived(!isHumanEval && allRuns.some(({ verdict }) => verdict));
  const hasPublished = $derived(rows.some(({ published }) => published));
  const notJudgedIn = (runs: RunRow[]): number => sum(runs, (run) => run.notJudged);
  const notJudged = $derived(sum(rows, ({ runs }) => notJudgedIn(runs)));
  const expanded = new SvelteSet<string>();
  let inspected = $state.raw<RunRow | null>(null);

  function stateOf({ isFinished, samples, grading, judging }: RunRow): string | null {
    if (isFinished) return null;
    const states = [...samples, grading ?? '', judging ?? ''].map(open.stateOf);
    return states.includes('running') ? 'running' : states.includes('faulted') ? 'met a fault' : 'waiting';
  }
</script>

{#snippet runRow(run: RunRow)}
  {const name = $derived([run.problem, `${run.problem ? 's' : 'S'}eed ${run.seed}`].filter(Boolean).join(', '))}
  {const href = $derived(open.runHrefOf(run.job ?? run.samples[0] ?? ''))}
  {const judgeHref = $derived(open.runHrefOf(run.judging ?? ''))}
  <tr class="run">
    <th scope="row">
      {#if href}<a {href}>{name}</a>{:else}{name}{/if}
      {#each run.samples.length > 1 ? run.samples : [] as sample, index (sample)}
        {const other = $derived(sample !== run.job && open.runHrefOf(sample))}
        {#if other}<a class="other" href={other} title="A sample that was not chosen">sample {index + 1}</a>{/if}
      {/each}
      <small class="clipped" title={run.note}>{stateOf(run) ?? run.note}</small>
    </th>
    {#each columns as figure, index (figure)}
      <td>
        {#if figure === 'features'}
          {const value = $derived(
            run.isFinished && run.judging && run.features === null ? 'not judged' : formatFigure(run.features),
          )}
          {#if judgeHref}<a href={judgeHref} title="Open the judge’s checklist">{value}</a>{:else}{value}{/if}
        {:else if figure === 'hidden' && run.hiddenTests}
          <button class="link" title="See which hidden tests failed" onclick={() => (inspected = run)}>
            {run.hiddenTests.passed} of {run.hiddenTests.total}
          </button>
        {:else}
          {formatFigure(run[figure])}
        {/if}
      </td>
      {#if figure === compared && hasPublished}<td></td>{/if}
      {#if index === 0 && hasVerdicts}
        <td>{run.verdict ? VERDICT_WORDS[run.verdict] : '–'}</td>
        {#if hasHiddenTests}<td></td>{/if}
      {/if}
    {/each}
  </tr>
{/snippet}

<section class="card" aria-label={task}>
  <h2>
    {task}
    {#if isHumanEval}<small>{plural(plan.problems.length, 'problem')}</small>{/if}
  </h2>
  <div class="scrolls">
    <table class="figures">
      <thead>
        <tr>
          <th scope="col">Method</th>
          {#each columns as figure, index (figure)}
            <th scope="col">
              {FIGURES[figure]}{#if figure === 'features'}<small class="hint">model-judged</small>{/if}
            </th>
            {#if figure === compared && hasPublished}
              <th scope="col">The paper’s<small class="hint">with GPT-4</small></th>
            {/if}
            {#if index === 0 && hasVerdicts}
              <th scope="col">Verdict</th>
              {#if hasHiddenTests}<th scope="col" class="whole">
                  Green, yet failed<small class="hint">a hidden test</small>
                </th>{/if}
            {/if}
          {/each}
        </tr>
      </thead>
      <tbody>
        {#each rows as row (row.method + row.model)}
          {const { method, model, runs, figures, published, green } = $derived(row)}
          {const key = $derived(method + model)}
          {const finished = $derived(runs.filter(({ isFinished }) => isFinished).length)}
          {const Icon = $derived(expanded.has(key) ? ChevronDown : ChevronRight)}
          <tr>
            <th scope="row">
              <button
                class="row"
                aria-expanded={expanded.has(key)}
                onclick={() => expanded.delete(key) || expanded.add(key)}
              >
                <Icon class="muted" />
                <span>
                  {METHODS[method].title}
                  <small class="hint">
                    {model}{finished < runs.length ? `, ${finished} of ${runs.length} done` : ''}
                  </small>
                </span>
              </button>
            </th>
            {#each columns as figure, index (figure)}
              {const mean = $derived(formatFigure(figures[figure]?.mean ?? null))}
              <td>
                {#if index === 0}<strong>{mean}</strong>{:else}{mean}{/if}
                <small class="hint">{marginOf(figures[figure])}</small>
                {#if figure === 'features' && notJudgedIn(runs) > 0}
                  <small class="hint warn">{notJudgedIn(runs)} not judged</small>
                {/if}
              </td>
              {#if figure === compared && hasPublished}
                <td class="muted">{published ? describePublished(published) : '–'}</td>
              {/if}
              {#if index === 0 && hasVerdicts}
                <td>{describeVerdicts(row) || '–'}</td>
                {#if green}
                  <td class={[green.failingHidden > 0 && 'warn']}>
                    {green.runs > 0 ? `${green.failingHidden} of ${green.runs}` : '–'}
                  </td>
                {/if}
              {/if}
            {/each}
          </tr>
          {#each expanded.has(key) ? runs : [] as run (run.samples[0])}{@render runRow(run)}{/each}
        {/each}
      </tbody>
    </table>
  </div>
  <small>
    {#if plan.seeds > 1}
      Means over {plural(plan.seeds, 'seed')}, ± their 95% intervals, which appear once a row is done.
    {:else}
      One seed, so there are no intervals.
    {/if}
    {#if isHumanEval}
      Pass@1 is the share of problems whose held-out tests pass.
    {:else}
      {#if plan.judge}Features % is the judgement of {plan.judge.label}, and not a test.{/if}
      {#if notJudged > 0}<span class="warn">
          {plural(notJudged, 'requirement')} not judged, and counted neither way.
        </span>{/if}
      {#if hasHiddenTests}No model saw the hidden tests. The other tests are each method’s own.{:else}Each method wrote
        its own tests.{/if}
      {#if hasPublished}The paper had another model, judge and wording of the spec, so compare the order of the methods,
        and not the figures.{/if}
    {/if}
  </small>
</section>

{#if inspected?.hiddenTests}
  <HiddenFailures
    title="{METHODS[inspected.method].title}, {inspected.model}, seed {inspected.seed}"
    score={inspected.hiddenTests}
    onclose={() => (inspected = null)}
  />
{/if}

<style>
  section {
    gap: 8px;
  }

  /* The figures scroll past the method's name. */
  .figures tr > :first-child {
    position: sticky;
    left: 0;
    padding-right: 6px;
    background: var(--surface);
  }

  .whole {
    white-space: nowrap;
  }

  thead th {
    font-weight: 500;
    vertical-align: bottom;
  }

  td {
    vertical-align: baseline;
  }

  th small {
    font-weight: 400;
  }

  .figures .run {
    border-top: 0;
    font-size: 12px;
  }

  .figures .run > * {
    padding-block: 2px;
  }

  .figures .run > th {
    padding-left: 23px;
    font-weight: 400;
  }

  .run small {
    display: block;
    max-width: min(34ch, 30vw);
  }

  .other {
    margin-left: 6px;
    color: var(--muted);
  }
</style>
