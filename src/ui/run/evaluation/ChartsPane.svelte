<script lang="ts">
  import type { Attachment } from 'svelte/attachments';
  import { courseOf } from '../../../experiments/evaluation/course.ts';
  import { getRun } from '../run-view.svelte.ts';
  import { chartsOf, draw, type Chart } from './charts.ts';

  const run = getRun();
  // The pane stays mounted behind the others, where drawing at every step would be wasted.
  const length = $derived(run.stage === 'charts' ? run.length : 0);
  const window = $derived(run.state.settings.model.window);
  const course = $derived(courseOf(run.session.journal.events.slice(0, length)));
  let width = $state(0);

  const drawing =
    (chart: Chart): Attachment<HTMLElement> =>
    (holder) =>
      holder.replaceChildren(draw(chart, course, width));
</script>

<div class="charts">
  <div bind:clientWidth={width}>
    {#each chartsOf(course, window) as chart, index (index)}
      <section aria-label={chart.title}>
        <div class="row wrap">
          <h2 class="grow">{chart.title}</h2>
          {#each chart.whyEmpty ? [] : chart.legend as [name, colour] (name)}<small style:color={colour}>
              {name}
            </small>{/each}
        </div>
        {#if chart.whyEmpty}<p class="muted">{chart.whyEmpty}</p>{:else if width > 0}<div
            {@attach drawing(chart)}
          ></div>{/if}
      </section>
    {/each}
    <small>A grey line marks the start of each step.</small>
  </div>
</div>

<style>
  .charts {
    padding: 16px 18px;
  }

  section {
    margin-bottom: 16px;
  }

  .row {
    gap: 2px 12px;
  }

  h2 {
    flex-basis: 180px;
  }
</style>
