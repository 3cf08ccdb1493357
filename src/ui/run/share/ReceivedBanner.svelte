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
  let isVerifying = $state(false);
  let isProving = $state(false);
  let inconclusive = $state('');
  let isKeeping = $state(false);

  const leaving = new AbortController();
  $effect(() => () => leaving.abort());

  const differs = $derived(verified && claimed && !agree(verified, claimed));

  const provenIn = (state: RunState): string =>
    `${standingsOf(state).filter(({ status }) => status === 'proven').length} of ${plural(state.requirements.length, 'requirement')}`;
  const isExamined = journal.state.settings.acceptance !== undefined;
  const [claimedProven, proven] = $derived([provenIn(journal.state), provenIn(run.latest)]);

  async function verify(): Promise<void> {
    const { store } = await loadEngine();
    [isVerifying, inconclusive] = [true, ''];
    try {
      const [state, environment] = await outsideTheLog(run, leaving.signal);
      const { report, findings, state: checked } = await checkAfresh(state, run.kind, environment);
      const why = whyInconclusive(report, claimed);
      if (why) return void (inconclusive = `${why} As far as they got: ${describeCounts(report).toLowerCase()}.`);
      isProving = state.settings.acceptance !== undefined;
      const proof = isProving ? await prove(checked, run.kind, environment) : undefined;
      run.received = { verified: { report, findings, ...(proof && { proof }) } };
    } catch (error) {
      if (leaving.signal.aborted) return;
      throw error;
    } finally {
      isVerifying = isProving = false;
    }
    run.timeline.goTo(Infinity);
    if (run.isStored) await store.amend(journal.id, { received: run.received, summary: summarise(run.latest) });
  }

  async function keep(): Promise<void> {
    isKeeping = true;
    try {
      const bundle = await bundleOf(run.title, journal.events, journal.read);
      location.hash = runHref((await Journal.create((await loadEngine()).store, run.title, bundle, run.received)).id);
    } catch (error) {
      isKeeping = false;
      throw error;
    }
  }
</script>

<div
  class={[
    'banner note row wrap',
    inconclusive ? 'warn' : (differs ?? false) || (verified && proven !== claimedProven) ? 'bad' : '',
  ]}
  role="status"
  data-testid="received"
>
  <p class="grow">
    {#if inconclusive}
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
    {#if verified && isExamined && !inconclusive}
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
  {#if run.kind.toolchain}<button
      class={['button', !verified && 'primary']}
      disabled={isVerifying || journal.state.files.size === 0}
      onclick={() => toasts.showIfFails(verify)}
    >
      {isProving
        ? 'Planting faults…'
        : isVerifying
          ? 'Running the checks…'
          : run.source === 'recording'
            ? 'Run its tests here'
            : 'Verify here'}
    </button>{/if}
</div>
