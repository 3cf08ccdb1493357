<script lang="ts">
  import { dot, line, plot, ruleY, text } from '@observablehq/plot';
  import { extent } from 'd3-array';
  import { paretoFront, type Entry } from '../../../bench/results/leaderboard.ts';

  const { entries, cost, title }: { entries: Entry[]; cost: 'designCost' | 'costPerProblem'; title: string } = $props();

  const HEIGHT = 280;
  /** In points of score, as a share of the axis: labels that are closer take opposite sides. */
  const LABEL_ROOM = 0.06;
  let width = $state(0);

  const scored = $derived(
    entries.flatMap((entry) => {
      const { name, implementer, condition, score } = entry;
      const label = [name.replace(/^Designed by /, ''), implementer].filter(Boolean).join(' / ');
      const isBaseline = implementer === null && (condition === 'production' || condition === 'no-library');
      return score.mean === null ? [] : { label, isBaseline, score: 100 * score.mean, cost: entry[cost] ?? NaN };
    }),
  );
  const points = $derived(scored.filter((point) => point.cost >= 0));
  const baselines = $derived(scored.filter(({ isBaseline }) => isBaseline));

  function draw(holder: HTMLElement): () => void {
    const front = paretoFront(points);
    const [cheapest = 0, dearest = 0] = extent(points, (point) => point.cost);
    const [lowest = 0, highest = 0] = extent([...points, ...baselines], ({ score }) => score);
    const isLog = cheapest > 0 && dearest / cheapest > 8;
    const margin = Math.max(4, (highest - lowest) * 0.2);
    const named = points.filter(({ isBaseline }) => !isBaseline);
    const isCrowded = (index: number): boolean =>
      (named[index - 1]?.score ?? Infinity) - (named[index]?.score ?? 0) < LABEL_ROOM * (highest - lowest + 2 * margin);
    const at = { x: 'cost', y: 'score' };
    const halo = { fill: 'currentColor', stroke: 'var(--surface)', textOverflow: 'ellipsis', lineWidth: 18 } as const;
    const chart = plot({
      width,
      height: HEIGHT,
      marginBottom: 40,
      marginTop: 26,
      style: { fontFamily: 'inherit', fontSize: '11px' },
      ariaLabel: `${title}. The leaderboard has the same figures.`,
      x: {
        label: isLog ? 'Dollars, on a log scale' : 'Dollars',
        type: isLog ? 'log' : 'linear',
        domain: isLog ? [cheapest / 2, dearest * 2] : [0, dearest * 1.3 || 1],
        ticks: 5,
        tickFormat: '$~r',
      },
      y: { label: 'Score', grid: true, domain: [Math.max(0, lowest - margin), highest + margin], ticks: 5 },
      marks: [
        ruleY(baselines, { y: 'score', stroke: 'var(--muted)', strokeDasharray: '4 4' }),
        text(baselines, {
          y: 'score',
          text: 'label',
          frameAnchor: 'left',
          dx: 6,
          dy: -8,
          ...halo,
          fill: 'var(--muted)',
        }),
        line(front, { ...at, curve: 'step-after', stroke: 'var(--accent)' }),
        dot(points, { ...at, r: 5, stroke: 'var(--accent)', fill: 'var(--surface)', title: 'label' }),
        dot(front, { ...at, r: 5, fill: 'var(--accent)', title: 'label' }),
        text(
          named.filter((_, index) => !isCrowded(index)),
          { ...at, ...halo, text: 'label', dy: -13 },
        ),
        text(
          named.filter((_, index) => isCrowded(index)),
          { ...at, ...halo, text: 'label', dy: 14 },
        ),
      ],
    });
    chart.role = 'img';
    holder.append(chart);
    return () => chart.remove();
  }
</script>

<section class="card" aria-label={title}>
  <h2>{title}</h2>
  {#if points.length > 0}
    <div bind:clientWidth={width} style:height="{HEIGHT}px" {@attach width > 0 && draw}></div>
    <small>
      Filled points are the Pareto front: nothing scores higher at that cost or less. Dashes mark the baselines.
    </small>
  {:else}
    <p class="muted">No cost is known yet. It takes a finished trial, and a model with a price.</p>
  {/if}
</section>

<style>
  section {
    align-content: start;
    gap: 6px;
  }
</style>
