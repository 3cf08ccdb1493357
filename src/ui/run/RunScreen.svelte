<script lang="ts">
  import { bundleOf } from '../../run/bundle.ts';
  import { placeOf } from '../../run/experiment-store.ts';
  import { titleOf } from '../../run/spec.ts';
  import { Journal } from '../../engine/journal.ts';
  import type { Engine } from '../../engine/engine.ts';
  import { loadEngine } from '../app/lazy.ts';
  import { RECORDED_EXPERIMENT } from '../gallery/recordings.ts';
  import Failure from '../parts/Failure.svelte';
  import Waiting from '../parts/Waiting.svelte';
  import { RunView } from './run-view.svelte.ts';
  import Workspace from './Workspace.svelte';

  const { argument }: { argument: string } = $props();

  /** The runs of an experiment that came from a file stay in that file. */
  async function openReceivedJob(
    engine: Engine,
    id: string,
    place: { experiment: string; job: string },
  ): Promise<RunView> {
    const { OpenExperiment } = await import('../experiments/open-experiment.svelte.ts');
    const { record } = await OpenExperiment.get(place.experiment);
    const journal = Journal.unstored(await bundleOf('', await record.events(place.job), record.content), id);
    const shown = { title: titleOf(journal.state.spec), received: { verified: null }, isStored: false };
    return new RunView(engine.readOnly(journal), { ...shown, isRecording: place.experiment === RECORDED_EXPERIMENT });
  }

  async function open(id: string): Promise<RunView> {
    const engine = await loadEngine();
    const row = await engine.store.row(id);
    const place = placeOf(id);
    if (!row && place) return openReceivedJob(engine, id, place);
    const journal = (row?.received ?? place) && (await Journal.open(engine.store, id));
    const session = journal ? engine.readOnly(journal) : row && (await engine.session(id));
    if (!row || !session)
      throw new Error('This browser has no such run. Runs stay in the browser that made them, until they are deleted.');
    await session.refresh();
    return new RunView(session, { ...row, isStored: true });
  }
</script>

{#await open(argument)}
  <main class="page"><Waiting text="Opening the run…" /></main>
{:then run}
  <Workspace {run} />
{:catch error}
  <main class="page"><Failure title="This run cannot be opened" {error} /></main>
{/await}
