<!-- A journey, taken step by step where the user can see it. The app starts afresh, so their own data is left alone. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { whyFailed } from '../../../machine/transcript.ts';
  import { describeStep, WIDTHS } from '../../../run/browsing.ts';
  import { readProject } from '../../../run/contents.ts';
  import { readJourney, type Journey } from '../../../run/journeys.ts';
  import { browse } from '../../../runtimes/preview/browse.ts';
  import { messageOf } from '../../../util/message-of.ts';
  import { sleep } from '../../../util/sleep.ts';
  import { textOf } from '../../../util/text-of.ts';
  import { loadEngine } from '../../app/lazy.ts';
  import { getRun } from '../run-view.svelte.ts';

  const STEP_MS = 700;
  const SECONDS = 300;

  const { path }: { path: string } = $props();
  const run = getRun();
  let host = $state.raw<Window | null>(null);
  let journey = $state.raw<Journey>();
  let at = $state(-1);
  let end = $state.raw<{ text: string; tone: string }>();
  // A journey sees the app at the width that its checks do, made smaller to fit.
  let width = $state(WIDTHS.usual);
  let room = $state(WIDTHS.usual);
  const scale = $derived(Math.min(1, room / width));

  async function replay(window: Window, signal: AbortSignal): Promise<void> {
    const files = await readProject(run.state.files, run.session.journal.read);
    const read = readJourney(textOf(files.get(path) ?? ''));
    if (typeof read === 'string') throw new Error(`This is no journey. ${read}`);
    journey = read;
    const runtime = await (await loadEngine()).runtimes.get({ kind: run.kind.name, embeddedOnly: true });
    const visit = await browse(
      runtime,
      files,
      read.steps,
      { seconds: SECONDS, signal },
      {
        frame: { host: window, setWidth: (pixels) => (width = pixels) },
        beforeStep: (index) => ((at = index), sleep(STEP_MS, signal)),
        afterLast(seen) {
          const why = whyFailed(seen, read.steps);
          end =
            why === null
              ? { text: `All ${read.steps.length} steps passed.`, tone: 'good' }
              : { text: why, tone: 'bad' };
          return new Promise((resolve) => signal.addEventListener('abort', () => resolve()));
        },
      },
    );
    end ??= { text: (visit && whyFailed(visit, read.steps)) ?? 'The project has no app to open.', tone: 'bad' };
  }

  $effect(() => {
    const [window, leaving] = [host, new AbortController()];
    if (!window) return;
    untrack(() => replay(window, leaving.signal)).catch(
      (error: unknown) => (end = { text: messageOf(error), tone: 'bad' }),
    );
    return () => leaving.abort();
  });

  const step = $derived(journey?.steps[at]);
</script>

<div class={['banner note row wrap', end?.tone]} role="status" data-testid="replay">
  <p class="grow">
    <strong>{journey?.name ?? path}:</strong>
    {end?.text ??
      (step ? `step ${at + 1} of ${journey?.steps.length ?? 0}, ${describeStep(step)}` : 'starting the app…')}
  </p>
  {#if end}<button class="button" onclick={() => run.replay(path)}>Again</button>{/if}
  <button class="button" onclick={() => ((run.replaying = null), run.show('requirements'))}>Close the replay</button>
</div>
<div class="window" bind:clientWidth={room}>
  <iframe
    title="Replay"
    src="preview.html"
    inert={!end}
    style:width="{width}px"
    style:height="{100 / scale}%"
    style:scale
    onload={({ currentTarget }) => (host = (currentTarget as HTMLIFrameElement).contentWindow)}
  ></iframe>
</div>

<style>
  .window {
    position: relative;
    flex: 1;
    min-height: 0;
    overflow: hidden;
    background: var(--page);
  }

  iframe {
    position: absolute;
    border: 0;
    background: white;
    transform-origin: 0 0;
  }
</style>
