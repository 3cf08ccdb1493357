<script lang="ts">
  import { prove } from '../../../machine/acceptance/prove.ts';
  import { checkAfresh } from '../../../machine/check.ts';
  import { standingsOf } from '../../../run/acceptance/standing.ts';
  import { bundleOf } from '../../../run/bundle.ts';
  import { summarise } from '../../../run/report.ts';
  import type { RunState } from '../../../run/state.ts';
  import { plural } from '../../../util/plural.ts';
  import { agree, whyInconclusive } from '../../../run/verification.ts';
  import { Journal } from '../../../engine/journal.ts';
  import { containerUse } from '../../app/container-use.svelte.ts';
  import { loadEngine } from '../../app/lazy.ts';
  import { runHref } from '../../app/hrefs.ts';
  import { toasts } from '../../app/toasts.svelte.ts';
  import { HOW_RECORDED } from '../../gallery/recordings.ts';
  import { describeCounts } from '../../../engine/activity.ts';
  import { outsideTheLog } from '../check-here.ts';
  import { getRun } from '../run-view.svelte.ts';

  const run = getRun();
  const { journal } = run.session;
  const claimed = journal.state.checkIsCurrent ? journal.state.check : null;
  const verified = $derived(run.received?.verified?.report);
  /** Stops the verification that is under way. */
  let stopper = $state.raw<AbortController | null>(null);
  const isVerifying = $derived(stopper !== null);
  /** The tests' counts, while the proof that follows them is under way. */
  let counts = $state('');
  let inconclusive = $state('');
  let isKeeping = $state(false);

  $effect(() => () => stopper?.abort());

  const differs = $derived(verified && claimed && !agree(verified, claimed));

  const provenIn = (state: RunState): string =>
    `${standingsOf(state).filter(({ status }) => status === 'proven').length} of ${plural(state.requirements.length, 'requirement')}`;
  const isExamined = journal.state.settings.acceptance !== undefined;
  const [claimedProven, proven] = $derived([provenIn(journal.state), provenIn(run.latest)]);

  async function verify(): Promise<void> {
    [stopper, inconclusive] = [new AbortController(), ''];
    const { signal } = stopper;
    try {
      const [state, environment] = await outsideTheLog(run, signal);
      const { report, findings, state: checked } = await checkAfresh(state, run.kind, environment);
      signal.throwIfAborted();
      const why = whyInconclusive(report, claimed);
      if (why) return void (inconclusive = `${why} As far as they got: ${describeCounts(report).toLowerCase()}.`);
      if (isExamined) counts = describeCounts(report).toLowerCase();
      const proof = isExamined ? await prove(checked, run.kind, environment) : undefined;
      signal.throwIfAborted();
      run.received = { verified: { report, findings, ...(proof && { proof }) } };
    } catch (error) {
      if (!signal.aborted) throw error;
      // Without its proof nothing is kept, or the sender's proof would pass for ours. An earlier verification stands.
      if (!verified)
        inconclusive = counts
          ? `You stopped it before the requirements were proven. The tests here: ${counts}.`
          : 'You stopped the tests.';
      return;
    } finally {
      [stopper, counts] = [null, ''];
    }
    run.timeline.goTo(Infinity);
    const { store } = await loadEngine();
    if (run.isStored) await store.amend(journal.id, { received: run.received, summary: summarise(run.latest) });
  }

  async function keep(): Promise<void> {
    isKeeping = true;
    try {
      const bundle = await bundleOf(run.title, journal.events, journal.read);
      const { id } = await Journal.create((await loadEngine()).store, run.title, bundle, run.received);
      // The run is stored by now, so it is opened whatever becomes of its app's data.
      if (run.kind.hasPreview)
        await toasts.showIfFails(async () =>
          (await import('../try/live-preview.svelte.ts')).previewOf(run).handDataTo(id),
        );
      location.hash = runHref(id);
    } catch (error) {
      isKeeping = false;
      throw error;
    }
  }
</script>

<div
  class={[
    'banner note row wrap',
    isVerifying
      ? ''
      : inconclusive
        ? 'warn'
        : (differs ?? false) || (verified && proven !== claimedProven)
          ? 'bad'
          : '',
  ]}
  role="status"
  data-testid="received"
>
  <p class="grow">
    {#if counts}
      Its tests have run here: {counts}. Faults are now being planted to prove the requirements, which can take a minute
      or two.
    {:else if isVerifying}
      Running its tests in this tab…
    {:else if inconclusive}
      Not verified. {inconclusive}
    {:else if run.source === 'recording' && !verified}
      This is a recording of {HOW_RECORDED}. Its token counts are estimates, and its tests have not run here yet.
    {:else if !verified}
      This run came from {run.isStored ? 'a file or a link' : run.experiment ? 'a file' : 'a link'}, and is read-only.
      Nothing has run here, so its results are the sender’s word.
    {:else if differs && claimed}
      Verified here, and <strong>not as the {run.source} said</strong>: {describeCounts(verified)}. The {run.source}’s
      check had {describeCounts(claimed).toLowerCase()}.
      {#if run.kind.toolchain?.mayUseContainers}A different runtime can cause that: the report names ours.{/if}
    {:else}
      Verified here: {describeCounts(verified)}{claimed ? `, as the ${run.source} said` : ''}. The history is still the
      {run.source}’s word.
    {/if}
    {#if verified && isExamined && !inconclusive && !isVerifying}
      Proven here: {proven}{#if proven !== claimedProven}, <strong>
          where the {run.source} said {claimedProven}
        </strong>{/if}.
    {/if}
  </p>
  {#if run.source === 'sender' && containerUse.isExpected({ kind: run.kind.name })}
    <label class="row" title="Runs it in WebContainers, which can install packages from npm">
      <input type="checkbox" bind:checked={run.allowsNetwork} disabled={isVerifying} /> Let its code use the network
    </label>
  {/if}
  {#if run.timeline.isPlaying}<button class="button" onclick={() => run.timeline.goTo(Infinity)}>
      Skip to the end
    </button>{/if}
  {#if !run.isStored}<button class="button" disabled={isKeeping} onclick={() => toasts.showIfFails(keep)}>
      Keep in my runs
    </button>{/if}
  {#if isVerifying}<button class="button" onclick={() => stopper?.abort()}>Stop</button>{/if}
  {#if run.kind.toolchain}<button
      class={['button', !verified && 'primary']}
      disabled={isVerifying || journal.state.files.size === 0}
      onclick={() => toasts.showIfFails(verify)}
    >
      {counts
        ? 'Planting faults…'
        : isVerifying
          ? 'Running the checks…'
          : run.source === 'recording'
            ? 'Run its tests here'
            : 'Verify here'}
    </button>{/if}
</div>
