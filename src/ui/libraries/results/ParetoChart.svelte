<script lang="ts">
  import { dot, line, plot, ruleY, text, type PlotOptions } from '@observablehq/plot';
  import { extent } from 'd3-array';
  import { paretoFront, type Entry } from '../../../experiments/results/leaderboard.ts';
  import { plotImage } from '../../parts/plot-image.ts';

  const { entries, cost, title }: { entries: Entry[]; cost: 'designCost' | 'costPerProblem'; title: string } = $props();

  const HEIGHT = 280;
  /** In pixels. A name that would run into a better entry’s is left out, and the rank stands for it. */
  const LABEL = { width: 110, height: 26 };
  let width = $state(0);

  const scored = $derived(
    entries.flatMap((entry, index) => {
      const { name, implementer, condition, score } = entry;
      const label = [name.replace(/^Designed by /, ''), implementer].filter(Boolean).join(' / ');
      const isBaseline = implementer === null && (condition === 'production' || condition === 'no-library');
      return score.mean === null
        ? []
        : { rank: index + 1, label, isBaseline, score: 100 * score.mean, cost: entry[cost] ?? NaN };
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
    const spread = Math.max((dearest - cheapest) * 0.4, dearest * 0.2) || 1;
    const at = { x: 'cost', y: 'score' };
    const halo = { fill: 'currentColor', stroke: 'var(--surface)', textOverflow: 'ellipsis', lineWidth: 18 } as const;
    const frame = {
      width,
      height: HEIGHT,
      marginBottom: 40,
      marginTop: 26,
      x: {
        label: isLog ? 'Dollars, on a log scale' : 'Dollars',
        type: isLog ? 'log' : 'linear',
        domain: isLog ? [cheapest / 2, dearest * 2] : [Math.max(0, cheapest - spread), dearest + spread],
        ticks: 5,
        tickFormat: '$~r',
      },
      y: { label: 'Score', grid: true, domain: [Math.max(0, lowest - margin), highest + margin], ticks: 5 },
    } satisfies PlotOptions;

    const empty = plot(frame);
    const apart = (axis: 'x' | 'y', one: number, other: number): number =>
      Math.abs(Number(empty.scale(axis)?.apply(one)) - Number(empty.scale(axis)?.apply(other)));
    const named = points.filter(
      (point, index) =>
        !point.isBaseline &&
        points
          .slice(0, index)
          .every(
            (other) =>
              apart('x', point.cost, other.cost) > LABEL.width || apart('y', point.score, other.score) > LABEL.height,
          ),
    );
    const behind = points.filter((point) => !front.includes(point));
    const chart = plotImage(`${title}. The leaderboard has the same figures.`, {
      ...frame,
      marks: [
        ruleY(baselines, { y: 'score', stroke: 'var(--muted)', strokeDasharray: '4 4' }),
        text(baselines, { y: 'score', text: 'label', frameAnchor: 'right', dy: -8, ...halo, fill: 'var(--muted)' }),
        line(front, { ...at, curve: 'step-after', stroke: 'var(--accent)' }),
        dot(behind, { ...at, r: 8, stroke: 'var(--accent)', fill: 'var(--surface)' }),
        text(behind, { ...at, text: 'rank', title: 'label', fontSize: 10 }),
        dot(front, { ...at, r: 8, fill: 'var(--accent-fill)' }),
        text(front, { ...at, text: 'rank', title: 'label', fontSize: 10, fill: 'white' }),
        text(named, { ...at, ...halo, text: 'label', dy: -17 }),
      ],
    });
    holder.append(chart);
    return () => chart.remove();
  }
</script>

<section class="card" aria-label={title}>
  <h2>{title}</h2>
  {#if points.length > 0}
    <div bind:clientWidth={width} style:height="{HEIGHT}px" {@attach width > 0 && draw}></div>
    <small>
      Numbers are ranks. Filled points are the Pareto front: nothing scores higher for less. Dashes mark the baselines.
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
