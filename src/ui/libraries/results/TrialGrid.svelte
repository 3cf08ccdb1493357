<script lang="ts">
  import { group } from 'd3-array';
  import {
    attemptIn,
    isIncomplete,
    isPublic,
    scoreIn,
    type LdbResult,
    type TrialRow,
  } from '../../../experiments/results/ldb-result.ts';
  import { contenderOf, libraryIn } from '../../../experiments/results/leaderboard.ts';
  import { formatScore } from '../../../experiments/results/figures.ts';
  import type { TrialLinks } from './result-view.svelte.ts';

  const {
    result,
    trials,
    revised,
    links,
  }: { result: LdbResult; trials: TrialRow[]; revised: TrialRow[]; links?: TrialLinks } = $props();

  const STATES = { running: 'running', faulted: 'failed to run, and is not scored', waiting: 'no result yet' };

  const lookOf = (trial: TrialRow): string =>
    isIncomplete(result, trial) ? 'incomplete' : trial.pass_rate === 1 ? 'passing' : 'failing';

  function rowsOf(all: TrialRow[], suffix = ''): { name: string; design: string; cells: Map<string, TrialRow[]> }[] {
    const nameOf = (trial: TrialRow): string => {
      const library = libraryIn(result, trial);
      return `${contenderOf(library).name}, attempt ${attemptIn(trial, library)}${suffix}`;
    };
    return [...group(all, nameOf)].map(([name, row]) => ({
      name,
      design: (row[0]?.library ?? '') + suffix,
      cells: group(row, ({ problem }) => problem),
    }));
  }

  const tables = $derived(
    [...group(trials, ({ task }) => task)].map(([task, all]) => ({
      task,
      problems: [...new Set(all.map(({ problem }) => problem))],
      rows: [
        ...rowsOf(all),
        ...rowsOf(
          revised.filter((trial) => trial.task === task),
          ', revised',
        ),
      ].sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true })),
    })),
  );
  const implementers = $derived([...new Set(trials.map(({ implementor }) => implementor))]);
</script>

{#each tables as { task, problems, rows } (task)}
  <section class="card scrolls" aria-label="Trials of {task}">
    <table>
      <thead>
        <tr>
          <th><h2>{task}</h2></th>
          {#each problems as problem (problem)}<th class="muted problem">{problem}</th>{/each}
        </tr>
      </thead>
      <tbody>
        {#each rows as { name, design, cells } (name)}
          {const run = $derived(links?.designOf(design))}
          <tr>
            <th scope="row">
              {#if run}<a href={run.href} title="Open the run in which it was designed">{name}</a>{:else}{name}{/if}
              {#if run?.state === 'running'}<span class="badge active">Designing</span>{/if}
              {#if run?.state === 'faulted'}<span class="badge bad">Failed to run</span>{/if}
            </th>
            {#each problems as problem (problem)}
              <td>
                {#each cells.get(problem) ?? [] as trial, index (index)}
                  {const score = $derived(scoreIn(trial))}
                  {const state = $derived(links?.stateOf(trial.name) ?? 'waiting')}
                  {const why = $derived(isIncomplete(result, trial) ? `, incomplete. ${trial.incomplete_reason}` : '')}
                  {const label = $derived(
                    `${problem}, ${trial.implementor}: ${score === null ? STATES[state] : formatScore(score)}${why}`,
                  )}
                  <svelte:element
                    this={links ? 'a' : 'span'}
                    href={links?.hrefOf(trial.name)}
                    class={['trial', score === null ? state : lookOf(trial)]}
                    style:--score={score}
                    title={label}
                    aria-label={links && label}
                  >
                    {score !== null
                      ? Math.floor(100 * score + 1e-9)
                      : state === 'faulted'
                        ? '!'
                        : state === 'running'
                          ? '…'
                          : ''}
                  </svelte:element>
                {/each}
              </td>
            {/each}
          </tr>
        {/each}
      </tbody>
    </table>
  </section>
{/each}
<small class="row wrap">
  <span class="trial passing" style:--score={0.8}>80</span> every test passed
  <span class="trial failing">40</span> not all passed
  {#if isPublic(result)}
    <span class="trial incomplete">0</span> incomplete, which scores 0
  {:else}
    <span class="trial running">…</span> running
    <span class="trial faulted">!</span> the provider or the browser failed
  {/if}
  {#if implementers.length > 1}<span class="grow order">In each cell: {implementers.join(', ')}.</span>{/if}
</small>

<style>
  section {
    content-visibility: auto;
    contain-intrinsic-size: auto 300px;
  }

  table {
    justify-self: start;
    border-collapse: collapse;
  }

  th {
    padding: 3px 22px 3px 0;
    font-weight: 400;
    text-align: left;
  }

  tbody th {
    padding-right: 28px;
    white-space: nowrap;
  }

  .problem {
    padding-bottom: 8px;
    font-size: 12px;
    vertical-align: bottom;
  }

  td {
    padding: 2px 12px 2px 0;
    white-space: nowrap;
  }

  .trial {
    display: inline-block;
    width: 30px;
    height: 24px;
    margin-right: 2px;
    border-radius: 4px;
    background: var(--raised);
    color: var(--text);
    font-size: 11px;
    font-variant-numeric: tabular-nums;
    line-height: 24px;
    text-align: center;
    text-decoration: none;
    vertical-align: middle;
  }

  a.trial:hover {
    outline: 2px solid var(--accent);
  }

  .passing {
    background: color-mix(in srgb, var(--good) calc(var(--score) * 30%), var(--good-soft));
  }

  .failing {
    background: var(--warn-soft);
    color: var(--warn);
    text-decoration: underline dotted;
  }

  .incomplete {
    outline: 1px dashed var(--muted);
    outline-offset: -1px;
  }

  .running {
    background: var(--accent-fill);
    color: white;
  }

  .faulted {
    background: var(--bad-soft);
    color: var(--bad);
  }

  small .trial {
    margin-left: 8px;
  }

  .order {
    min-width: 200px;
    text-align: right;
  }
</style>
