<script lang="ts">
  import { countPreexisting } from '../../../run/check.ts';
  import { changedPaths } from '../../../run/contents.ts';
  import { plural } from '../../../util/plural.ts';
  import { isCode } from '../../../run/settings.ts';
  import { hasEstimatedTokens } from '../../gallery/recordings.ts';
  import { formatDollars, formatTokens, formatWhole } from '../../parts/format.ts';
  import LeftOutList from '../../parts/LeftOutList.svelte';
  import { getRun } from '../run-view.svelte.ts';
  import CodeMetrics from './CodeMetrics.svelte';

  const VERDICTS = {
    green: ['good', 'Every instruction is done, the tests pass, and none was dropped on the way.'],
    caveats: ['warn', 'Nothing that this run did fails, but that is not the whole story. See below.'],
    failing: ['bad', 'The program has ended, and the checks fail.'],
    book: ['good', 'Every chapter is written, and the model’s review found no contradiction.'],
    unchecked: ['', 'The model has finished. This kind of run is not linted or tested as it goes.'],
    unfinished: ['', 'The run is not finished. This is how it stands.'],
  };

  const NATIVE_TESTS = { python: 'python -m pytest', node: 'npm test' };

  const run = getRun();
  const { verdict, instructions, tests, errors, droppedTests, untested, skipped, usage } = $derived(run.summary);
  const { origin, files, check, settings } = $derived(run.state);
  const isBook = $derived(settings.domain === 'book');
  const old = $derived(countPreexisting(check));
  const [tone, sentence] = $derived(VERDICTS[isBook && verdict === 'green' ? 'book' : (verdict ?? 'unfinished')]);
  const listed = (numbers: number[]): string => `instruction${numbers.length > 1 ? 's' : ''} ${numbers.join(', ')}`;
</script>

<div class="report" data-testid="report">
  <p class={['note', !run.isClaim && tone]}>{sentence}</p>
  <dl>
    <dt>Instructions</dt>
    <dd>{instructions.finished - skipped.length} of {instructions.total} done</dd>
    {#if skipped.length > 0}<dt>Skipped</dt>
      <dd class="warn">{listed(skipped)}</dd>{/if}
    {#if untested.length > 0}<dt>Untested</dt>
      <dd class="warn">{listed(untested)}</dd>{/if}
    {#if run.state.check}
      <dt>{isBook ? 'Checks' : 'Tests'}</dt>
      <dd class={{ bad: tests.failed > old.tests }}>
        {tests.passed} passed, {tests.failed} failed, {tests.skipped} skipped
      </dd>
      <dt>{isBook ? 'Layout' : 'Lint'}</dt>
      <dd class={{ bad: errors > old.lint }}>
        {plural(errors, 'error')}{origin && !isBook ? ' in what the change can affect' : ''}
      </dd>
      {#if old.tests + old.lint > 0}
        <dt>From before</dt>
        <dd class="warn">
          {[old.tests && plural(old.tests, 'failing test'), old.lint && plural(old.lint, 'lint error')]
            .filter(Boolean)
            .join(' and ')} came with the project
        </dd>
      {/if}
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
    <dd>{formatDollars(usage.cost)}</dd>
  </dl>
  {#if droppedTests.length > 0}
    <section>
      <h3 class="warn">{plural(droppedTests.length, 'test')} dropped</h3>
      <p class="muted">
        These passed once. The model then removed, renamed or skipped them, and kept to that when asked.
      </p>
      <ul>
        {#each run.state.dropped as { id, instruction }, index (index)}
          <li><code>{id}</code> <small>in instruction {instruction + 1}</small></li>
        {/each}
      </ul>
    </section>
  {/if}
  {#each run.state.check?.notes ?? [] as note, index (index)}<p
      class={note === check?.unready || check?.isPartial ? 'warn' : 'muted'}
    >
      {note}
    </p>{/each}
  {#if verdict && verdict !== 'unchecked'}<p class="muted">
      {#if isBook}The review is model-judged, so it can miss a contradiction, and it does not check facts.
      {:else}The model wrote {origin ? 'the new' : 'its own'} tests, so they show only what it chose to test.{/if}
      <button class="link" onclick={() => (run.stage = 'evaluation')}>Evaluate it against the spec</button>
    </p>{/if}
  {#if verdict && !origin && isCode(settings.domain)}
    <p class="muted">To test the export, install its packages and run <code>{NATIVE_TESTS[settings.domain]}</code>.</p>
  {/if}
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
