<script lang="ts">
  import LoaderCircle from '@lucide/svelte/icons/loader-circle';
  import type { Live } from '../../../run/tabs.ts';
  import { getRun } from '../run-view.svelte.ts';

  const { live }: { live: Live } = $props();
  const run = getRun();
  const TICK_MS = 250;
  const TAIL_LENGTH = 160;

  let now = $state(Date.now());
  $effect(() => {
    const timer = setInterval(() => (now = Date.now()), TICK_MS);
    return () => clearInterval(timer);
  });

  const doing = $derived.by(() => {
    const { step, draft, retryAt } = live;
    const path = [...run.streaming.keys()].at(-1);
    if (retryAt !== null)
      return `Trying again in ${Math.max(0, Math.ceil((retryAt - Math.max(now, Date.now())) / 1000))} s`;
    if (step === 'checking') return run.kind.wording.checking;
    if (step === 'proving') return 'Planting faults, to see the tests fail';
    if (step === 'summarising') return 'The model’s memory is full, so it takes notes';
    if (path) return `Writing ${path}`;
    if (step === 'working') return 'Working';
    if (!draft) return 'Waiting for the model';
    return draft.calls.length > 0 ? `Calling ${draft.calls.at(-1)?.name ?? ''}` : draft.text ? 'Replying' : 'Thinking';
  });
  const words = $derived(
    live.draft?.calls.length === 0 ? (live.draft.text || live.draft.reasoning).slice(-TAIL_LENGTH) : '',
  );
</script>

<p class="entry row" data-testid="live-step">
  <LoaderCircle class="spin" />
  <span>{doing}</span>
  <span class="grow words muted"><span>{words}</span></span>
</p>

<style>
  p {
    flex: none;
    background: var(--accent-soft);
  }

  /* The panel's end is below the fold there. */
  @media (width < 760px) {
    p {
      order: -1;
    }
  }

  .words {
    display: flex;
    justify-content: end;
    overflow: hidden;
    white-space: nowrap;
  }
</style>
