<!-- Why the run is not moving, and the way on. -->
<script lang="ts">
  import { openQuestions } from '../../run/dialogue.ts';
  import { awaitsCheck, currentInstruction, modelOf, programIsFinished } from '../../run/state.ts';
  import { approvePlan, rollBack, skip } from '../../engine/steering.ts';
  import { toasts } from '../app/toasts.svelte.ts';
  import { exportProject } from './export.ts';
  import QuestionsForm from './QuestionsForm.svelte';
  import { getRun } from './run-view.svelte.ts';

  const run = getRun();
  const { halt, phase } = $derived(run.state);
  const underway = $derived(currentInstruction(run.state));
  const questions = $derived(openQuestions(run.state));
  const { trouble, driver } = $derived(run.view);

  const approve = (): Promise<void> => run.goOn(approvePlan);
</script>

{#if driver === 'another-tab'}
  <div class="banner note" role="status">Another tab is driving this run. You are watching it live.</div>
{:else if trouble}
  <div class="banner note bad row wrap" role="alert">
    <p class="grow">
      {trouble.message}
      {#if trouble.isStorageFull}All that was stored is kept. Export it, delete old runs or free disk space, then
        resume.{/if}
    </p>
    {#if trouble.isStorageFull}
      <button class="button" onclick={() => toasts.showIfFails(() => exportProject(run))}>Export the files</button>
      <a class="button" href="#/runs">Delete old runs</a>
    {/if}
  </div>
{:else if halt}
  <div class="banner note row wrap {halt.reason === 'error' ? 'bad' : 'warn'}" role="alert">
    <p class="grow">
      {halt.message}
      {#if halt.reason === 'stuck' && !halt.fault}Add a hint, or edit the files or the plan, then resume.{/if}
    </p>
    {#if halt.reason === 'budget' || halt.fault === 'stall'}
      <button class="button" onclick={() => (run.dialog = 'limits')}>Raise the limit</button>
      {#if halt.reason === 'budget' && run.state.totals.guessed !== undefined && !modelOf(run.state).price}
        <button class="button" onclick={() => (run.dialog = 'model')}>Enter the price</button>
      {/if}
    {:else if halt.fault || halt.reason === 'stuck'}
      <button class="button" onclick={() => (run.dialog = 'model')}>
        {halt.fault === 'key' ? 'Change the key' : 'Change model'}
      </button>
    {/if}
    {#if halt.reason === 'stuck' && underway?.before}
      <button class="button" onclick={() => run.goOn(() => rollBack(underway.id))}> Roll back and retry </button>
      <button class="button" onclick={() => run.goOn(() => skip(underway.id))}>Skip it</button>
    {/if}
  </div>
{:else if run.state.inFlight && run.canSteer && !run.isRunning}
  <div class="banner note warn" role="status">
    The page closed in the middle of a reply. Resume asks for it again, and counts the lost one by estimate.
  </div>
{:else if questions.length > 0 && run.canSteer}
  <QuestionsForm {questions} />
{:else if phase === 'approval'}
  <div class="banner note row wrap" role="status">
    <p class="grow">The plan is ready. Nothing is built until you approve it.</p>
    <button class="button" onclick={() => (run.dialog = 'plan')}>Read and edit</button>
    <button class="button primary" onclick={approve}>Approve and build</button>
  </div>
{:else if !run.isRunning && programIsFinished(run.state) && awaitsCheck(run.state)}
  <div class="banner note warn" role="status">The files or their locks have changed since the last check.</div>
{/if}
