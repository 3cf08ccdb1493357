<script lang="ts">
  import { CONDITION_NAMES, countTrials, type LibraryDocument } from '../../experiments/libraries/plan.ts';
  import { plural } from '../../util/plural.ts';
  import { experimentHref } from '../app/hrefs.ts';
  import ExperimentList from '../experiments/ExperimentList.svelte';
  import ListPage from '../experiments/ListPage.svelte';
  import { RECORDED_EXPERIMENT } from '../gallery/recordings.ts';
  import LabNav from '../parts/LabNav.svelte';
  import { openResult } from './open-result.ts';

  // What most visitors open next. Whatever fails here fails again, and is reported, when it is really needed.
  void Promise.allSettled([
    import('../experiments/ExperimentScreen.svelte'),
    import('./experiment/Overview.svelte'),
    import('./results/ParetoChart.svelte'),
  ]);

  function describe({ plan }: LibraryDocument): string[] {
    const trials = countTrials(plan, plan.tasks.flatMap(({ problems }) => problems).length);
    return [plural(trials, 'trial'), plan.conditions.map((each) => CONDITION_NAMES[each].toLowerCase()).join(', ')];
  }
</script>

<ListPage
  title="Libraries"
  create={{ href: '#/libraries/new', text: 'New experiment' }}
  accept=".zip,.json"
  onopen={openResult}
>
  <LabNav current="Libraries" />
  <ExperimentList kind="libraries" {describe}>
    <h2>Score a library by what agents can write with it</h2>
    <p>
      Models solve the same problems with a library and without. The shorter and more correct their programs, the better
      the library, and an auditor says what to change.
    </p>
    <div class="row wrap">
      <a class="button" href="#/libraries/mine">Bring your library</a>
      <a class="button" href="#/libraries/new">Try the built-in tasks</a>
      <a class="button" href={experimentHref(RECORDED_EXPERIMENT)}>See a recorded one</a>
    </div>
  </ExperimentList>
</ListPage>
