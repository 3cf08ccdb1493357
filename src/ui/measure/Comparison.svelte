<script lang="ts">
  import { METRIC_NAMES, SCORED } from '../../scoring/metrics.ts';
  import { ratiosOf, scoreOf, simplicityOf } from '../../scoring/score.ts';
  import { formatWhole } from '../parts/format.ts';
  import NumberField from '../parts/NumberField.svelte';
  import { measureDraft } from './measure-draft.svelte.ts';
  import type { Measuring } from './measuring.svelte.ts';

  const { solution, reference }: { solution: Measuring; reference: Measuring } = $props();

  const [ours, theirs] = $derived([solution.result?.metrics, reference.result?.metrics]);
  const ratios = $derived(ours && theirs && ratiosOf(ours, theirs));
  const simplicity = $derived(ratios ? simplicityOf(ratios) : ours === null && theirs ? 0 : null);
  const percent = $derived(measureDraft.form.percentPassed ?? 100);
  const isBusy = $derived(solution.isStale || reference.isStale);
</script>

<div class="card" aria-busy={isBusy}>
  <table>
    <thead>
      <tr class="caption">
        <th>Shade lines by</th>
        <th>Solution</th>
        <th>Reference</th>
        <th colspan="2">Ratio, capped at 1</th>
      </tr>
    </thead>
    <tbody>
      {#each SCORED as key (key)}
        {const ratio = $derived(ratios ? Math.min(ratios[key], 1) : null)}
        <tr>
          <th scope="row">
            <label class="row">
              <input type="radio" name="shaded" value={key} bind:group={measureDraft.form.shaded} />
              {METRIC_NAMES[key]}
            </label>
          </th>
          <td>{ours ? formatWhole(ours[key]) : '–'}</td>
          <td>{theirs ? formatWhole(theirs[key]) : '–'}</td>
          <td class="track"><div><div style:width="{100 * (ratio ?? 0)}%"></div></div></td>
          <td>{ratio?.toFixed(2) ?? '–'}</td>
        </tr>
      {/each}
    </tbody>
  </table>
  <div class="score">
    <NumberField label="Tests passed (%)" placeholder="100" bind:value={measureDraft.form.percentPassed} />
    <div>
      <span class="caption">Score</span>
      <output aria-label="Score">
        {simplicity !== null && percent <= 100 ? (100 * scoreOf(percent / 100, simplicity)).toFixed(1) : '–'}
      </output>
    </div>
    <small>
      {#if !(percent <= 100)}
        <span class="bad">Give a percentage from 0 to 100.</span>
      {:else if isBusy}
        Measuring…
      {:else if ratios}
        Pass rate² × simplicity. Simplicity, the mean of the ratios, is {simplicity?.toFixed(3)}. No test is run here.
      {:else if simplicity === 0}
        A solution that cannot be measured scores 0.
      {:else}
        A score needs a solution and a reference.
      {/if}
    </small>
  </div>
</div>

<style>
  .card {
    grid-template-columns: minmax(0, 1fr) 280px;
    gap: 14px 36px;
    padding: 12px 18px;
  }

  [aria-busy='true'] :is(td, output) {
    color: var(--muted);
  }

  table {
    border-collapse: collapse;
    font-variant-numeric: tabular-nums;
  }

  th,
  td {
    padding: 3px 0 3px 18px;
    text-align: right;
  }

  th:first-child {
    padding-left: 0;
    text-align: left;
  }

  tbody th {
    font-weight: 500;
    white-space: nowrap;
  }

  .track {
    width: 34%;
    padding-left: 36px;
  }

  .track div {
    height: 6px;
    border-radius: 3px;
    background: var(--raised);
  }

  .track div div {
    background: var(--accent-fill);
  }

  .score {
    display: grid;
    grid-template-columns: 120px 1fr;
    align-content: start;
    gap: 10px 24px;
  }

  .score small {
    grid-column: span 2;
  }

  output {
    display: block;
    font-size: 32px;
    font-weight: 600;
    line-height: 1.15;
  }

  @media (width < 800px) {
    .card {
      grid-template-columns: minmax(0, 1fr);
    }

    th,
    td {
      padding-left: 8px;
    }

    tbody th {
      white-space: normal;
    }

    .track > div {
      display: none;
    }

    .track {
      width: 0;
      padding: 0;
    }
  }
</style>
