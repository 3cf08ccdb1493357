<script lang="ts">
  import { coveredShare, measureRun } from '../../../experiments/evaluation/measures.ts';
  import type { FileTree } from '../../../run/contents.ts';
  import type { Measures } from '../../../run/evaluation.ts';
  import { isTestCode } from '../../../scoring/sources.ts';
  import { keepEvaluation } from '../../../engine/steering.ts';
  import { toasts } from '../../app/toasts.svelte.ts';
  import { formatWhole } from '../../parts/format.ts';
  import { outsideTheLog } from '../check-here.ts';
  import { getRun } from '../run-view.svelte.ts';

  const run = getRun();
  let found = $state.raw<{ files: FileTree; measures: Measures } | null>(null);
  let isMeasuring = $state(false);
  const own = $derived(found?.files === run.latest.files ? found.measures : null);
  const measures = $derived(own ?? run.latest.evaluation.measures);

  const leaving = new AbortController();
  $effect(() => () => leaving.abort());

  async function measure(): Promise<void> {
    isMeasuring = true;
    try {
      const [state, environment] = await outsideTheLog(run, leaving.signal);
      found = { files: state.files, measures: await measureRun(state, environment, run.received === null) };
      if (run.isOwn) await run.session.steer(keepEvaluation({ measures: found.measures }, state));
    } catch (error) {
      if (!leaving.signal.aborted) throw error;
    } finally {
      isMeasuring = false;
    }
  }

  const percent = (share: number | null): string => (share === null ? '–' : `${Number((100 * share).toFixed(1))}%`);
</script>

<section aria-label="Measures">
  <div class="row wrap">
    <h2 class="grow">
      Code and tests {#if measures && !own && run.received}<small>as the {run.source} says</small>{/if}
    </h2>
    {#if !measures || (run.received && !own)}
      <button class="button" disabled={isMeasuring || run.isRunning} onclick={() => toasts.showIfFails(measure)}>
        {isMeasuring ? 'Running the tests…' : 'Measure'}
      </button>
    {/if}
  </div>
  {#if measures}
    {const { lines, errors, passed, failed, coverage } = $derived(measures)}
    <dl class="row wrap">
      <div>
        <dt>Lines of code</dt>
        <dd>{formatWhole(lines)}</dd>
      </div>
      <div>
        <dt>Lint errors</dt>
        <dd class={{ bad: errors > 0 }}>{formatWhole(errors)}</dd>
      </div>
      <div>
        <dt>Tests passed</dt>
        <dd>{formatWhole(passed)}</dd>
      </div>
      <div>
        <dt>Tests failed</dt>
        <dd class={{ bad: failed > 0 }}>{formatWhole(failed)}</dd>
      </div>
      <div>
        <dt>Coverage</dt>
        <dd>{percent(coveredShare(coverage))}</dd>
      </div>
    </dl>
    <small>
      Lines are those that are not blank, tests included.
      {#if coverage}Coverage is of the statements outside the tests.
      {:else if run.kind.toolchain?.hasCoverage}There is no coverage, since the tests did not reach their end.
      {:else}Coverage is measured only for Python.{/if}
      {#if run.latest.origin}Lint covers only what the change can affect.{/if}
    </small>
    {#if coverage}
      <details>
        <summary>Coverage by file</summary>
        <table class="figures">
          <thead><tr><th>File</th><th>Statements</th><th>Covered</th></tr></thead>
          <tbody>
            {#each coverage.filter((file) => file.statements > 0 && !isTestCode(file.path)) as file, index (index)}
              <tr>
                <th><code>{file.path}</code></th><td>{file.statements}</td><td>
                  {percent(file.covered / file.statements)}
                </td>
              </tr>
            {/each}
          </tbody>
        </table>
      </details>
    {/if}
  {:else}
    <p class="muted">
      Lines of code, lint errors, tests and, for Python, coverage. This runs here, and calls no model.
    </p>
  {/if}
</section>

<style>
  dl {
    gap: 8px 28px;
  }

  dt {
    color: var(--muted);
    font-size: 12px;
  }

  dd {
    font-size: 18px;
    font-weight: 600;
  }

  h2 small {
    font-weight: 400;
  }
</style>
