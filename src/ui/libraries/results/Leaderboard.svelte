<script lang="ts">
  import { messageOf } from '../../../util/message-of.ts';
  import { isPublic, type LdbResult, type TrialRow } from '../../../experiments/results/ldb-result.ts';
  import { byContender, leaderboard } from '../../../experiments/results/leaderboard.ts';
  import { formatDollars } from '../../../util/format-dollars.ts';
  import { formatWhole } from '../../parts/format.ts';
  import { describeInterval, formatScore } from '../../../experiments/results/figures.ts';

  interface Props {
    result: LdbResult;
    trials: TrialRow[];
    /** Null leaves it to the experiment: with one library, it is the implementers that are compared. */
    perImplementer: boolean | null;
  }
  let { result, trials, perImplementer = $bindable() }: Props = $props();

  const hasSeveral = $derived(trials.some(({ implementor }) => implementor !== trials[0]?.implementor));
  const contenders = $derived(byContender(result, trials));
  const hasOneLibrary = $derived(contenders.length === 1 && contenders[0]?.condition !== 'designed');
  const isSplit = $derived(hasSeveral && (perImplementer ?? hasOneLibrary));
  const entries = $derived(leaderboard(result, trials, isSplit));
  const hasDesigns = $derived(entries.some(({ condition }) => condition === 'designed'));
  const percent = (share: number): string => `${100 * Math.min(Math.max(share, 0), 1)}%`;
  const charts = import('./ParetoChart.svelte');
</script>

<section class="card" aria-label="Leaderboard">
  <div class="scrolls">
    <table class="figures">
      <thead>
        <tr class="caption">
          <th>Library</th>
          <th>Score</th>
          <th colspan="2" class="left">95% interval</th>
          <th>Tests passed</th>
          <th>Simplicity</th>
          {#if hasDesigns}<th>Design cost</th>{/if}
          <th>Cost per problem</th>
          <th>Trials</th>
        </tr>
      </thead>
      <tbody>
        {#each entries as entry, index (JSON.stringify([entry.name, entry.implementer]))}
          {const { mean, interval } = $derived(entry.score)}
          <tr>
            <th scope="row" data-rank={index + 1}>
              {entry.name}
              {#if entry.implementer !== null}<small>used by {entry.implementer}</small>{/if}
            </th>
            <td><strong>{formatScore(mean)}</strong></td>
            <td class="plot" aria-hidden="true">
              <div class="track">
                {#if interval}<i style:left={percent(interval.low)} style:right={percent(1 - interval.high)}></i>{/if}
                {#if mean !== null}<b style:left={percent(mean)}></b>{/if}
              </div>
            </td>
            <td class={['left', !interval?.degreesOfFreedom && 'muted']}>{describeInterval(entry.score)}</td>
            <td>{formatScore(entry.passRate)}</td>
            <td>{formatScore(entry.simplicity)}</td>
            {#if hasDesigns}<td>{entry.condition === 'designed' ? formatDollars(entry.designCost) : '–'}</td>{/if}
            <td>{formatDollars(entry.costPerProblem)}</td>
            <td class={{ warn: entry.missing + entry.incomplete > 0 }}>
              {entry.missing > 0 ? `${formatWhole(entry.trials.length - entry.missing)} of ` : ''}{formatWhole(
                entry.trials.length,
              )}{entry.incomplete > 0 ? ` (${formatWhole(entry.incomplete)} incomplete)` : ''}
            </td>
          </tr>
        {/each}
      </tbody>
    </table>
  </div>
  <div class="row wrap">
    <small class="grow">
      Score is tests passed² × simplicity, from 0 to 100, with tasks weighted equally. The interval is for reruns of
      these same tasks.
      {#if isPublic(result)}
        By LibraryDesignBench’s rule, an incomplete trial scores 0, and is no part of tests passed or simplicity.
        Simplicity is worked out from each score, so it leaves out a trial that passed no test.
      {:else}
        A solution that cannot be measured passes no test, and has no simplicity. A trial with no result is left out,
        not counted as 0.
      {/if}
    </small>
    {#if hasSeveral}
      <label class="row">
        <input type="checkbox" bind:checked={() => isSplit, (value) => (perImplementer = value)} /> Rank implementers apart
      </label>
    {/if}
  </div>
</section>

{#await charts then { default: ParetoChart }}
  <div class="charts">
    {#if hasDesigns}<ParetoChart {entries} cost="designCost" title="Score against the cost of one design" />{/if}
    <ParetoChart {entries} cost="costPerProblem" title="Score against cost per problem" />
  </div>
{:catch error}
  <p class="note warn" role="alert">{messageOf(error)}</p>
{/await}

<style>
  .figures .left {
    text-align: left;
  }

  small {
    font-weight: 400;
  }

  [data-rank]::before {
    display: inline-block;
    min-width: 22px;
    color: var(--muted);
    content: attr(data-rank);
  }

  .plot {
    width: 16%;
    min-width: 110px;
  }

  .track {
    position: relative;
    height: 6px;
    border-radius: 3px;
    background: var(--raised);
  }

  i,
  b {
    position: absolute;
    height: 6px;
    border-radius: 5px;
    background: color-mix(in srgb, var(--accent), transparent 45%);
  }

  b {
    width: 2px;
    height: 14px;
    margin: -4px -1px;
    background: var(--accent);
  }

  .charts {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(420px, 100%), 1fr));
    gap: 14px;
  }
</style>
