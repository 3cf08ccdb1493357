<script lang="ts">
  import { Tabs } from 'bits-ui';
  import { untrack } from 'svelte';
  import { statusOf } from '../../../run/report.ts';
  import { getRun } from '../run-view.svelte.ts';
  import Activity from './Activity.svelte';
  import Composer from './Composer.svelte';
  import ModelContext from './ModelContext.svelte';
  import { problemsOf } from './problems.ts';
  import Problems from './Problems.svelte';
  import Report from './Report.svelte';
  import Tests from './Tests.svelte';

  const run = getRun();
  const { tests } = $derived(run.summary);
  const errors = $derived(problemsOf(run).filter(({ finding }) => finding.severity !== 'note').length);
  const isComplete = $derived(statusOf(run.latest) === 'complete');
  // Turns to the report when the run ends, and back when it goes on. In between the choice is the user's.
  let tab = $derived(isComplete ? 'report' : 'activity');

  const isPast = $derived(run.timeline.cursor !== null);
  $effect(() => {
    const shown = untrack(() => tab);
    if (isPast && shown === 'report') tab = 'activity';
    else if (!isPast && shown === 'activity' && run.source === 'recording') tab = 'report';
  });

  const PANELS = { activity: Activity, tests: Tests, problems: Problems, context: ModelContext, report: Report };
</script>

<section class="pane" aria-label="Progress">
  <Tabs.Root bind:value={tab} class="tabs">
    <Tabs.List class="pane-bar row">
      <Tabs.Trigger value="activity">Activity</Tabs.Trigger>
      <Tabs.Trigger value="tests">
        Tests
        {#if tests.failed > 0}<b class="bad">{tests.failed}</b>{:else if tests.passed > 0}<b
            class={run.state.checkIsCurrent && !run.isClaim ? 'good' : ''}
          >
            {tests.passed}
          </b>{/if}
      </Tabs.Trigger>
      <Tabs.Trigger value="problems">
        Problems {#if errors > 0}<b class="bad">{errors}</b>{/if}
      </Tabs.Trigger>
      <Tabs.Trigger value="context">Prompt</Tabs.Trigger>
      <Tabs.Trigger value="report">Report</Tabs.Trigger>
    </Tabs.List>
    {#if run.isClaim && ['tests', 'problems', 'report'].includes(tab)}<p class="claim warn">
        These are the {run.source}’s results, not checked here.
      </p>{/if}
    {#each Object.entries(PANELS) as [value, Panel] (value)}
      <Tabs.Content {value} class="pane-body">
        {#if tab === value}<Panel />{/if}
      </Tabs.Content>
    {/each}
  </Tabs.Root>
  {#if run.canSteer}<Composer />{/if}
</section>

<style>
  section :global {
    .entry {
      align-items: start;
      width: 100%;
      padding: 4px 12px;
      font-size: 12px;
      overflow-wrap: anywhere;

      > svg {
        margin-top: 2px;
      }
    }

    :is(button, summary).entry:hover {
      background: var(--raised);
    }

    .detail {
      margin: 2px 12px 6px 35px;
      padding: 8px;
      border-radius: var(--radius);
      background: var(--page);
      font-size: 11px;
    }
  }

  .claim {
    padding: 4px 12px;
    background: var(--warn-soft);
    font-size: 12px;
  }

  b {
    font-weight: 600;
  }
</style>
