<script lang="ts">
  import type { LdbResult, TrialRow } from '../../../experiments/results/ldb-result.ts';
  import { revisionGains } from '../../../experiments/results/leaderboard.ts';
  import { describeInterval, formatScore } from '../../../experiments/results/figures.ts';

  const { result, revised }: { result: LdbResult; revised: TrialRow[] } = $props();
  const heldOut = $derived([...new Set(revised.map(({ problem }) => problem))]);
</script>

<section class="card" aria-label="Revision">
  <h2>After revision, on held-out problems</h2>
  <div class="scrolls">
    <table class="figures">
      <thead>
        <tr class="caption"><th>Library</th><th>Before</th><th>After</th><th>Change</th><th>95% interval</th></tr>
      </thead>
      <tbody>
        {#each revisionGains(result, revised) as { name, before, after, change } (name)}
          <tr>
            <th scope="row">{name}</th>
            <td>{formatScore(before)}</td>
            <td>{formatScore(after)}</td>
            <td><strong>{formatScore(change.mean, true)}</strong></td>
            <td class={{ muted: !change.interval?.degreesOfFreedom }}>{describeInterval(change, true)}</td>
          </tr>
        {/each}
      </tbody>
    </table>
  </div>
  <small>
    The designer was told the audit’s findings on the other problems, and nothing of {heldOut.join(', ')}. A library
    with no such finding was not revised, and is left out.
  </small>
</section>
