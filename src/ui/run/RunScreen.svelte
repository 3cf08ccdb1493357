<script lang="ts">
  import { placeOf } from '../../run/experiment-store.ts';
  import { Journal } from '../../session/journal.ts';
  import { loadEngine } from '../app/lazy.ts';
  import Failure from '../parts/Failure.svelte';
  import Waiting from '../parts/Waiting.svelte';
  import { RunView } from './run-view.svelte.ts';
  import Workspace from './Workspace.svelte';

  const { argument }: { argument: string } = $props();

  async function open(id: string): Promise<RunView> {
    const engine = await loadEngine();
    const row = await engine.store.row(id);
    const journal = (row?.received ?? placeOf(id)) && (await Journal.open(engine.store, id));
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
