<script lang="ts">
  import ChevronLeft from '@lucide/svelte/icons/chevron-left';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import GitFork from '@lucide/svelte/icons/git-fork';
  import Pause from '@lucide/svelte/icons/pause';
  import Play from '@lucide/svelte/icons/play';
  import { getRun } from '../run-view.svelte.ts';

  const SPEEDS = [1, 4, 16];

  const run = getRun();
  const { timeline } = run;
  const { position, stepCount } = $derived(timeline);
  const label = $derived(timeline.isPlaying ? 'Pause the playback' : 'Play the run back');

  $effect(() => () => timeline.stop());
</script>

<section class="row wrap" aria-label="Timeline">
  <button
    class="icon-button"
    aria-label={label}
    title={label}
    disabled={stepCount < 2}
    onclick={() => (timeline.isPlaying ? timeline.stop() : timeline.play())}
  >
    {#if timeline.isPlaying}<Pause />{:else}<Play />{/if}
  </button>
  <button
    class="icon-button speed"
    data-repeats
    aria-label="Playback speed: {timeline.speed}×"
    onclick={() => (timeline.speed = SPEEDS[SPEEDS.indexOf(timeline.speed) + 1] ?? 1)}
  >
    {timeline.speed}×
  </button>
  <button
    class="icon-button"
    aria-label="Earlier"
    data-repeats
    disabled={position === 0}
    onclick={() => timeline.goTo(position - 1)}
  >
    <ChevronLeft />
  </button>
  <input
    class="grow"
    type="range"
    aria-label="Moment"
    min="1"
    max={stepCount}
    value={position + 1}
    oninput={({ currentTarget }) => timeline.goTo(currentTarget.valueAsNumber - 1)}
  />
  <button
    class="icon-button"
    aria-label="Later"
    data-repeats
    disabled={timeline.cursor === null}
    onclick={() => timeline.goTo(position + 1)}
  >
    <ChevronRight />
  </button>
  <small data-testid="step">Moment {position + 1} of {stepCount}</small>
  <button class="button" disabled={timeline.cursor === null} onclick={() => timeline.goTo(stepCount)}>Latest</button>
  <button class="button" onclick={() => (run.dialog = 'fork')}><GitFork /> Fork from here</button>
</section>

<style>
  section {
    position: sticky;
    bottom: 0;
    z-index: 6;
    flex: none;
    gap: 4px 6px;
    padding: 6px 8px;
    border-top: 1px solid var(--line);
    background: var(--surface);
  }

  input {
    flex-basis: 200px;
  }

  small {
    min-width: 125px;
    margin: 0 auto 0 6px;
    font-variant-numeric: tabular-nums;
  }

  .speed,
  .button {
    height: 26px;
    font-size: 12px;
  }
</style>
