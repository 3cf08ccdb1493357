<!-- One acceptance test: how it fares, and the fault that it was seen to notice. -->
<script lang="ts">
  import { strike } from '../../../engine/requirements.ts';
  import { describeRuling } from '../../../run/acceptance/shapes.ts';
  import { fileOf, type TestResult } from '../../../run/check.ts';
  import { isJourney } from '../../../run/journeys.ts';
  import { loadEngine } from '../../app/lazy.ts';
  import Dialog from '../../parts/Dialog.svelte';
  import { getRun } from '../run-view.svelte.ts';
  import MutantText from './MutantText.svelte';

  const { id, broken }: { id: string; broken?: TestResult } = $props();
  const run = getRun();
  const path = $derived(fileOf(id));
  const name = $derived(id.slice(path.length + 2).replaceAll('::', ' › ') || path);
  const { check, proof, disputes, files } = $derived(run.state);
  const result = $derived(broken ?? check?.tests.find((test) => test.id === id));
  const isBroken = $derived(result !== undefined && result.outcome !== 'passed');
  const seen = $derived(proof?.seen.find(({ test }) => test === id));
  const dispute = $derived(disputes.findLast(({ test }) => test === id));
  let isStriking = $state(false);

  async function strikeIt(): Promise<void> {
    await run.session.steer(await strike(id, run.session, (await loadEngine()).syntax));
    void run.session.run();
  }
</script>

<li class="row wrap">
  <div class="grow">
    <button
      class="link"
      disabled={!files.has(path)}
      title={id}
      onclick={() => run.open(path, result?.path === path ? result.line : 1)}
    >
      {name}
    </button>
    {#if isBroken}
      <p class="bad">{result?.outcome === 'failed' ? (result.message ?? 'It fails.') : 'It no longer runs.'}</p>
    {:else if seen?.mutant}
      <p class="muted">It failed when <MutantText mutant={seen.mutant} /></p>
    {:else if seen}
      <p class="muted">It failed on the project as it was before the change.</p>
    {/if}
    {#if dispute}
      <p class="muted">
        The builder disputed it{dispute.ruling ? `, and ${describeRuling(dispute.ruling)}` : ''}: “{dispute.reason}”
      </p>
    {/if}
  </div>
  {#if isJourney(path) && files.has(path)}
    <button class="button" aria-label="Replay {name}" onclick={() => run.replay(path)}>Replay</button>
  {/if}
  {#if isBroken && run.isOver}
    <button class="button" aria-label="Strike {name}" onclick={() => (isStriking = true)}>Strike…</button>
  {/if}
  {#if isStriking}
    <Dialog
      title="Strike this test?"
      width={460}
      action={{ label: 'Strike', run: strikeIt }}
      onclose={() => (isStriking = false)}
    >
      <p>
        Do this if the test asks for something that you do not want. “{name}” is taken out of {path}, and a requirement
        that had it is shown as unproven.
      </p>
    </Dialog>
  {/if}
</li>

<style>
  li {
    align-items: start;
  }

  :global(li) + li {
    margin-top: 6px;
  }

  .grow {
    flex-basis: 200px;
  }

  .link {
    min-height: 24px;
  }
</style>
