<script lang="ts">
  import { plural } from '../../../run/plural.ts';
  import { formatDollars, formatTokens } from '../../parts/format.ts';
  import { getRun } from '../run-view.svelte.ts';
  import CodeMetrics from './CodeMetrics.svelte';

  const VERDICTS = {
    green: ['good', 'Every instruction is done, the tests pass, and none was dropped on the way.'],
    caveats: ['warn', 'Nothing fails, but that is not the whole story. See below.'],
    failing: ['bad', 'The program has ended, and the checks fail.'],
    unchecked: ['', 'The model has finished. This kind of run is not linted or tested as it goes.'],
    unfinished: ['', 'The run is not finished. This is how it stands.'],
  };

  const run = getRun();
  const { verdict, instructions, tests, errors, droppedTests, untested, skipped, usage } = $derived(run.summary);
  const [tone, sentence] = $derived(VERDICTS[verdict ?? 'unfinished']);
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
      <dt>Tests</dt>
      <dd class={{ bad: tests.failed > 0 }}>{tests.passed} passed, {tests.failed} failed, {tests.skipped} skipped</dd>
      <dt>Lint</dt>
      <dd class={{ bad: errors > 0 }}>{plural(errors, 'error')}</dd>
    {/if}
    <dt>Files</dt>
    <dd>{run.state.files.size}</dd>
    <dt>Model calls</dt>
    <dd>{usage.calls}</dd>
    <dt>Tokens</dt>
    <dd>{formatTokens(usage)}</dd>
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
      class={note === run.state.check?.unready ? 'warn' : 'muted'}
    >
      {note}
    </p>{/each}
  {#if verdict && verdict !== 'unchecked'}<p class="muted">
      The model wrote its own tests, so they show only what it chose to test.
    </p>{/if}
  <CodeMetrics />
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
