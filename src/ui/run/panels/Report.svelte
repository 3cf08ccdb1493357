<script lang="ts">
  import { countPreexisting } from '../../../run/check.ts';
  import { changedPaths } from '../../../run/contents.ts';
  import { spentOf } from '../../../run/cost.ts';
  import { BUILDER } from '../../../run/settings.ts';
  import { programIsFinished } from '../../../run/state.ts';
  import { plural } from '../../../util/plural.ts';
  import { findingsOf } from '../../../run/verdict.ts';
  import { hasEstimatedTokens } from '../../gallery/recordings.ts';
  import { formatDollars } from '../../../util/format-dollars.ts';
  import { formatTokens, formatWhole } from '../../parts/format.ts';
  import LeftOutList from '../../parts/LeftOutList.svelte';
  import { getRun } from '../run-view.svelte.ts';
  import CodeMetrics from './CodeMetrics.svelte';
  import Findings from './Findings.svelte';
  import Overview from './Overview.svelte';

  const run = getRun();
  const { wording, toolchain } = run.kind;
  const VERDICTS = {
    green: ['good', wording.green],
    caveats: ['warn', 'The run is complete. Read these caveats before you rely on it.'],
    failing: ['bad', 'The build has ended, and the checks fail.'],
    unchecked: ['', 'The model has finished. This kind of run is not linted or tested as it goes.'],
    needsCheck: ['warn', 'The build has ended, but the files have not been checked as they are now.'],
    unfinished: ['', 'The run is not finished. This is how it stands.'],
  };

  const { verdict, needsCheck, instructions, tests, errors, usage } = $derived(run.summary);
  const { origin, files, check, settings, program, totals } = $derived(run.state);
  const findings = $derived(findingsOf(run.state));
  const preexisting = $derived(countPreexisting(check));
  const [tone, sentence] = $derived(VERDICTS[verdict ?? (needsCheck ? 'needsCheck' : 'unfinished')]);
</script>

<div class="report" data-testid="report">
  <p class={['note', !run.isClaim && tone]}>
    {verdict === 'green' && settings.acceptance ? 'Every requirement is proven. ' : ''}{sentence}
  </p>
  {#if programIsFinished(run.state) && settings.role === BUILDER}<Overview />{/if}
  {#if verdict && verdict !== 'unchecked'}
    <section>
      <h3>What is not done</h3>
      {#if verdict === 'green'}<p class="muted">Nothing that the model reported or that the checks found.</p>{/if}
    </section>
  {/if}
  <Findings {findings} />
  <h3>Figures</h3>
  <dl>
    <dt>Steps</dt>
    <dd>{program.filter(({ outcome }) => outcome === 'done').length} of {instructions.total} done</dd>
    {#if check}
      <dt>{wording.tests}</dt>
      <dd class={{ bad: tests.failed > preexisting.tests }}>
        {tests.passed} passed, {tests.failed} failed, {tests.skipped} skipped
      </dd>
      <dt>{wording.lint}</dt>
      <dd class={{ bad: errors > preexisting.lint }}>
        {plural(errors, 'error')}{origin && toolchain ? ' in what the change can affect' : ''}
      </dd>
    {/if}
    <dt>Files</dt>
    <dd>
      {formatWhole(files.size)}{#if origin}, <button class="link" onclick={() => run.compare('all')}>
          {changedPaths(origin.files, files).length} changed
        </button>{/if}
    </dd>
    <dt>Model calls</dt>
    <dd>{usage.calls}</dd>
    <dt>Tokens</dt>
    <dd>{formatTokens(usage)}{hasEstimatedTokens(settings.model) ? ', estimated' : ''}</dd>
    <dt>Cost</dt>
    <dd>
      {formatDollars(usage.cost)}{totals.guessed ? `, and at most ${formatDollars(spentOf(totals))} by a guess` : ''}
    </dd>
  </dl>
  {#if verdict && settings.acceptance}
    <p class="muted">
      A model wrote the tests of the requirements, so it may have misread the spec or missed a case.
      <button class="link" onclick={() => run.show('requirements')}>See the evidence</button>
    </p>
  {:else if verdict && verdict !== 'unchecked'}<p class="muted">
      {wording.limit(origin !== null)}
      <button class="link" onclick={() => run.show('evaluation')}>Evaluate it against the spec</button>
    </p>{/if}
  {#if origin}<LeftOutList leftOut={origin.leftOut} count={origin.leftOutCount} />{:else}<CodeMetrics />{/if}
</div>

<style>
  .report,
  .report :global(section) {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 14px;
    overflow-wrap: anywhere;
  }

  .report {
    padding: 12px;
  }

  .report :global(section) {
    gap: 4px;
  }

  .report :global(dl) {
    display: grid;
    grid-template-columns: auto 1fr;
    gap: 5px 18px;
  }

  .report :global(dt) {
    color: var(--muted);
    white-space: nowrap;
  }
</style>
