<script lang="ts">
  import { featuresOf, instructionsForMissing, tally } from '../../../experiments/evaluation/judge.ts';
  import { plural } from '../../../util/plural.ts';
  import { summarise } from '../../../run/report.ts';
  import type { ModelChoice, RunSettings } from '../../../run/settings.ts';
  import { programIsFinished } from '../../../run/state.ts';
  import { addInstructions } from '../../../engine/steering.ts';
  import { preferences } from '../../app/preferences.svelte.ts';
  import { runHref } from '../../app/hrefs.ts';
  import { toasts } from '../../app/toasts.svelte.ts';
  import ModelDialog from '../../model/ModelDialog.svelte';
  import { lacksKey } from '../../model/lacks-key.ts';
  import { formatDollars } from '../../../util/format-dollars.ts';
  import { getRun } from '../run-view.svelte.ts';
  import Checklist from './Checklist.svelte';
  import JudgeLimits from './JudgeLimits.svelte';
  import { getJudging } from './judging.svelte.ts';

  const run = getRun();
  const view = getJudging();
  const { judging, latest, best } = $derived(view.seen);
  const isJudging = $derived(Boolean(latest?.view.driver));
  /** A judge that has work left. */
  const unfinished = $derived(latest && !programIsFinished(latest.state) ? latest.state : null);

  const kept = $derived(run.latest.evaluation.features);
  // A checklist that came with the run has no judge here, and it too gives way only to a whole one.
  const shown = $derived(
    best && (!kept || (programIsFinished(best) && tally(featuresOf(best)).judged > 0)) ? best : null,
  );
  const features = $derived(shown ? featuresOf(shown) : kept);
  const isWhole = $derived(!shown || programIsFinished(shown));
  const missing = $derived(features && isWhole && !isJudging ? instructionsForMissing(features) : []);
  const isPlanned = $derived(run.latest.program.slice(run.latest.current).some(({ text }) => missing.includes(text)));

  // A sender never chooses where the user's key goes.
  const usual = $derived(run.received ? preferences.value.model : run.latest.settings.model);
  let dialog = $state<'model' | 'limits' | null>(null);

  const resume = (): void => void toasts.showIfFails(() => judging?.resume());

  function start(model: ModelChoice): void {
    const { maxCost, maxCalls } = unfinished?.settings ?? preferences.value.defaults;
    void toasts.showIfFails(() => judging?.start(run.title, model, { maxCost, maxCalls }));
  }

  async function change(changes: Partial<RunSettings>): Promise<void> {
    await judging?.configure(changes);
    resume();
  }

  /** With only another key, address or price, the same judge goes on. */
  async function choose(model: ModelChoice): Promise<void> {
    if (unfinished?.settings.model.model === model.model) await change({ model });
    else start(model);
  }

  function judge(model: ModelChoice | null): void {
    if (!model || lacksKey(model)) dialog = 'model';
    else start(model);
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
    {#if isJudging}
      <button class="button" disabled={latest?.view.driver !== 'this-tab'} onclick={() => judging?.latest?.pause()}>
        Pause judging
      </button>
    {:else if unfinished}
      <button class="button" onclick={() => (dialog = 'model')}>Change the judge…</button>
      {#if unfinished.halt?.reason === 'budget'}
        <button class="button primary" onclick={() => (dialog = 'limits')}>Raise the limit</button>
      {:else}
        <button class="button" onclick={() => (dialog = 'limits')}>Change the cap…</button>
        <button class="button primary" onclick={resume}>Go on judging</button>
      {/if}
    {:else if features}
      <button class="button" disabled={!judging} onclick={() => (dialog = 'model')}>Judge again…</button>
    {:else}
      {#if usual}<button class="button" disabled={!judging} onclick={() => (dialog = 'model')}>
          Another judge…
        </button>{/if}
      <button class="button primary" disabled={!judging} onclick={() => judge(usual)}>Judge the features</button>
    {/if}
    {#if missing.length > 0 && run.canSteer && !isPlanned}
      <button class={['button', !unfinished && 'primary']} onclick={buildMissing}>
        Build the {plural(missing.length, 'missing feature')}
      </button>
    {/if}
  </div>
  {#if latest}
    {const { calls, cost } = $derived(summarise(latest.state).usage)}
    {const problem = $derived(latest.state.halt?.message ?? latest.view.trouble?.message)}
    {#if problem}<p class="note warn" role="alert">{problem}</p>{/if}
    <small>
      {#if isJudging}Judging…{/if}
      {plural(calls, 'call')}, cost {formatDollars(cost)}. <a href={runHref(latest.id)}>Open the judge’s run</a>
    </small>
    {#if shown !== latest.state}
      <small>
        {latest.state.settings.model.model} has {unfinished ? 'not finished' : 'given no verdict'}, so this is the
        earlier checklist.
      </small>
    {/if}
  {/if}
  {#if features && features.requirements.length > 0}
    <Checklist {features} reached={shown?.current} isClaim={!shown && run.received !== null} />
  {:else if !latest}
    <p class="muted">
      {usual?.model ?? 'A model'} reads the files against the spec, one requirement at a time, and cites the lines that it
      goes by. That takes a few calls for each requirement, under a cap of its own.
    </p>
  {/if}
</section>

{#if dialog === 'model'}
  <ModelDialog
    choice={unfinished?.settings.model ?? usual}
    label="Judge"
    onsave={choose}
    onclose={() => (dialog = null)}
  />
{:else if dialog === 'limits' && latest}
  <JudgeLimits settings={latest.state.settings} onsave={change} onclose={() => (dialog = null)} />
{/if}
