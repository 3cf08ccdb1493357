<script lang="ts">
  import { untrack } from 'svelte';
  import { instructionsForMissing } from '../../../experiments/evaluation/judge.ts';
  import { plural } from '../../../util/plural.ts';
  import { summarise } from '../../../run/report.ts';
  import type { ModelChoice } from '../../../run/settings.ts';
  import { addInstructions } from '../../../engine/steering.ts';
  import { preferences } from '../../app/preferences.svelte.ts';
  import { runHref } from '../../app/hrefs.ts';
  import { toasts } from '../../app/toasts.svelte.ts';
  import ModelDialog from '../../model/ModelDialog.svelte';
  import { lacksKey } from '../../model/lacks-key.ts';
  import { formatDollars } from '../../../util/format-dollars.ts';
  import { getRun } from '../run-view.svelte.ts';
  import Checklist from './Checklist.svelte';
  import { Judging } from './judging.svelte.ts';

  const run = getRun();
  const { files, followUps } = $derived(run.latest);
  const judging = $derived.by(() => {
    void [files, followUps];
    return new Judging(
      run,
      untrack(() => run.latest),
    );
  });
  $effect(() => judging.follow());

  const features = $derived(judging.features ?? run.latest.evaluation.features);
  const isSettled = $derived(judging.seen === null || judging.isFinished);
  const missing = $derived(features && isSettled ? instructionsForMissing(features) : []);
  const isPlanned = $derived(run.latest.program.slice(run.latest.current).some(({ text }) => missing.includes(text)));

  // A sender never chooses where the user's key goes.
  const usual = $derived(run.received ? preferences.value.model : run.latest.settings.model);
  let isChoosing = $state(false);

  function judge(model: ModelChoice | null): void {
    if (!model || lacksKey(model)) isChoosing = true;
    else void toasts.showIfFails(() => judging.start(model));
  }

  async function buildMissing(): Promise<void> {
    if (!(await run.steer(() => addInstructions(missing)))) return;
    run.stage = 'code';
    await run.session.run();
  }
</script>

<section aria-label="Features">
  <div class="row wrap">
    <h2 class="grow">Features</h2>
    {#if judging.isRunning}
      <button class="button" disabled={judging.seen?.view.driver !== 'this-tab'} onclick={() => judging.pause()}>
        Pause judging
      </button>
    {:else if !isSettled}
      <button class="button" onclick={() => (isChoosing = true)}>Start again…</button>
      <button class="button primary" onclick={() => toasts.showIfFails(() => judging.resume())}>Go on judging</button>
    {:else if features}
      <button class="button" disabled={run.isRunning} onclick={() => (isChoosing = true)}>Judge again…</button>
    {:else}
      {#if usual}<button class="button" disabled={run.isRunning} onclick={() => (isChoosing = true)}>
          Another judge…
        </button>{/if}
      <button class="button primary" disabled={run.isRunning} onclick={() => judge(usual)}>Judge the features</button>
    {/if}
    {#if missing.length > 0 && run.canSteer && !isPlanned}
      <button class="button primary" onclick={buildMissing}>
        Build the {plural(missing.length, 'missing feature')}
      </button>
    {/if}
  </div>
  {#if judging.seen}
    {const { state, view } = $derived(judging.seen)}
    {const { calls, cost } = $derived(summarise(state).usage)}
    {const problem = $derived(state.halt?.message ?? view.trouble?.message)}
    {#if problem}<p class="note warn" role="alert">{problem}</p>{/if}
    <small>
      {#if judging.isRunning}Judging…{/if}
      {plural(calls, 'call')}, cost {formatDollars(cost)}. <a href={runHref(judging.id)}>Open the judge’s run</a>
    </small>
  {/if}
  {#if features && features.requirements.length > 0}
    <Checklist {features} reached={judging.seen?.state.current} isClaim={!judging.seen && run.received !== null} />
  {:else if !judging.seen}
    <p class="muted">
      {usual?.model ?? 'A model'} reads the files against the spec, one requirement at a time, and cites the lines that it
      goes by. That takes a few calls for each requirement, under a cap of its own.
    </p>
  {/if}
</section>

{#if isChoosing}
  <ModelDialog
    choice={usual}
    label="Judge"
    onsave={(model) => void toasts.showIfFails(() => judging.start(model))}
    onclose={() => (isChoosing = false)}
  />
{/if}
