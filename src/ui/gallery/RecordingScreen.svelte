<script lang="ts">
  import { fetchAppFile } from '../../util/app-files.ts';
  import { Journal } from '../../engine/journal.ts';
  import { readRunFile } from '../../sharing/run-file.ts';
  import { loadEngine, loadMonaco } from '../app/lazy.ts';
  import Failure from '../parts/Failure.svelte';
  import Waiting from '../parts/Waiting.svelte';
  import { RunView } from '../run/run-view.svelte.ts';
  import Workspace from '../run/Workspace.svelte';
  import { BUILDS } from './recordings.ts';

  const { argument }: { argument: string } = $props();

  async function open(name: string): Promise<RunView> {
    const build = BUILDS.find((each) => each.name === name);
    if (!build) throw new Error('There is no recording of that name.');
    const file = await fetchAppFile(build.url);
    // The first file would otherwise stream by before there is an editor to show it.
    const [[bundle], engine] = await Promise.all([readRunFile(file), loadEngine(), loadMonaco()]);
    if (!bundle) throw new Error('The recording is empty.');
    const shown = { title: bundle.title, received: { verified: null }, isStored: false, isRecording: true };
    return new RunView(engine.readOnly(Journal.unstored(bundle)), shown);
  }
</script>

{#await open(argument)}
  <main class="page"><Waiting text="Opening the recording…" /></main>
{:then run}
  <Workspace {run} plays />
{:catch error}
  <main class="page"><Failure title="This recording cannot be opened" {error} /></main>
{/await}
