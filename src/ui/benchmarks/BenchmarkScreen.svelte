<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import { groups } from 'd3-array';
  import { withJudge } from '../../experiments/agents.ts';
  import { BENCHMARK_EXPORTS, CSV_FILE, JSON_FILE } from '../../experiments/benchmarks/exports.ts';
  import { cellsOf } from '../../experiments/benchmarks/grid.ts';
  import type { BenchmarkDocument } from '../../experiments/benchmarks/plan.ts';
  import { meanRows, runRowOf } from '../../experiments/benchmarks/table.ts';
  import { plural } from '../../util/plural.ts';
  import type { ModelChoice } from '../../run/settings.ts';
  import ExperimentFrame from '../experiments/ExperimentFrame.svelte';
  import type { OpenExperiment } from '../experiments/open-experiment.svelte.ts';
  import ModelDialog from '../model/ModelDialog.svelte';
  import { download } from '../parts/download.ts';
  import { formatWhole } from '../parts/format.ts';
  import TaskTable from './TaskTable.svelte';

  const { open }: { open: OpenExperiment } = $props();
  const { plan } = $derived(open.document as BenchmarkDocument);
  const cells = $derived(cellsOf(plan));
  const runs = $derived(cells.map((cell) => runRowOf(cell, open.results)));
  const tasks = $derived(groups(meanRows(runs), ({ task }) => task));
  const finished = $derived(runs.filter(({ isFinished }) => isFinished).length);
  const inherited = $derived(runs.filter(({ judging }, index) => judging !== cells[index]?.judging).length);

  let isChoosingJudge = $state(false);

  async function addJudge(choice: ModelChoice): Promise<void> {
    await open.amend((document) => withJudge(document as BenchmarkDocument, choice));
    void open.run();
  }
</script>

<ExperimentFrame
  experiment={open}
  progress="{formatWhole(finished)} of {plural(runs.length, 'result')}"
  isComplete={finished === runs.length}
>
  {#snippet exports()}
    <button class="button" onclick={() => download(JSON_FILE, BENCHMARK_EXPORTS[JSON_FILE](runs))}>
      <Download /> JSON
    </button>
    <button class="button" onclick={() => download(CSV_FILE, BENCHMARK_EXPORTS[CSV_FILE](runs))}>
      <Download /> CSV
    </button>
  {/snippet}
  {#if plan.tasks.length > 0 && !plan.judge && !open.row.received}
    <div class="note row wrap">
      <p class="grow">There is no judge, so there is no Features %. The runs so far are kept when you add one.</p>
      <button class="button" disabled={!open.canRun} onclick={() => (isChoosingJudge = true)}>Add a judge…</button>
    </div>
  {:else if open.canRun && runs.some(({ notJudged }) => notJudged)}
    <div class="note warn row wrap">
      <p class="grow">The judge gave no verdict on some requirements, so Features % rests on the others.</p>
      <button class="button" onclick={() => (isChoosingJudge = true)}>Judge again…</button>
    </div>
  {/if}
  {#if inherited > 0}
    <p class="note">
      The verdicts on {plural(inherited, 'run')} are an earlier judge’s, since {plan.judge?.label} has given none there.
    </p>
  {/if}
  {#each tasks as [task, rows] (task)}
    <TaskTable {task} {rows} {plan} {open} />
  {/each}
</ExperimentFrame>

{#if isChoosingJudge}
  <ModelDialog
    choice={(plan.judge ?? plan.models[0])?.choice ?? null}
    label="Judge the runs"
    onsave={addJudge}
    onclose={() => (isChoosingJudge = false)}
  />
{/if}
