<script lang="ts">
  import { HUMANEVAL } from '../../experiments/benchmarks/grid.ts';
  import { countRuns, type BenchmarkDocument } from '../../experiments/benchmarks/plan.ts';
  import { plural } from '../../util/plural.ts';
  import { listChosen } from '../../sharing/chosen-files.ts';
  import ExperimentList from '../experiments/ExperimentList.svelte';
  import ListPage from '../experiments/ListPage.svelte';
  import { receiveExperiment } from '../experiments/receive.ts';
  import LabNav from '../parts/LabNav.svelte';

  function describe({ plan }: BenchmarkDocument): string[] {
    const tasks = [...plan.tasks.map(({ name }) => name), ...(plan.problems.length > 0 ? [HUMANEVAL] : [])];
    return [plural(countRuns(plan), 'run'), plural(plan.methods.length, 'method'), tasks.join(', ')];
  }

  async function open(event: Event): Promise<void> {
    location.hash = await receiveExperiment(await listChosen(event));
  }
</script>

<ListPage title="Benchmarks" create={{ href: '#/benchmarks/new', text: 'New benchmark' }} accept=".zip" onopen={open}>
  <LabNav current="Benchmarks" />
  <ExperimentList kind="benchmarks" {describe}>
    <h2>Compare methods and models on the same specs</h2>
    <p>
      See how your model does against tests that it never saw, built Tabwright’s way or by a plain coding agent. Or
      repeat the L2MAC paper’s experiment, on whole systems or on HumanEval. You get a table with 95% intervals, and
      every run to look into.
    </p>
    <a class="button" href="#/benchmarks/new">Set one up</a>
  </ExperimentList>
</ListPage>
