<!-- The stored experiments of one kind. -->
<script lang="ts" generics="Document extends ExperimentDocument">
  import type { Snippet } from 'svelte';
  import { kindOf, readDocument, type ExperimentDocument } from '../../experiments/experiment.ts';
  import type { ExperimentRow } from '../../run/experiment-store.ts';
  import { messageOf } from '../../util/message-of.ts';
  import { loadStores } from '../app/lazy.ts';
  import { experimentHref } from '../app/hrefs.ts';
  import Dialog from '../parts/Dialog.svelte';
  import Failure from '../parts/Failure.svelte';
  import { formatTime } from '../parts/format.ts';
  import Menu from '../parts/Menu.svelte';
  import Waiting from '../parts/Waiting.svelte';
  import { OpenExperiment } from './open-experiment.svelte.ts';

  interface Props {
    kind: Document['kind'];
    describe: (document: Document) => string[];
    /** Shown while there is none. */
    children: Snippet;
  }
  const { kind, describe, children }: Props = $props();

  async function list(): Promise<{ rows: ExperimentRow[]; running: Set<string> }> {
    const { experiments, tabs } = await loadStores();
    const rows = (await experiments.rows()).filter(({ document }) => kindOf(document) === kind);
    return { rows, running: await tabs.running() };
  }

  let listing = $state.raw(list());
  let doomed = $state.raw<ExperimentRow | null>(null);

  function factsOf({ createdAt, received, document }: ExperimentRow): string {
    try {
      const facts = describe(readDocument(document) as Document);
      return [formatTime(createdAt), received && 'received', ...facts].filter(Boolean).join(' · ');
    } catch (error) {
      return messageOf(error);
    }
  }

  async function remove(id: string): Promise<void> {
    await OpenExperiment.delete(id);
    listing = list();
  }
</script>

{#await listing}
  <Waiting text="Reading your experiments…" />
{:then { rows, running }}
  {#if rows.length === 0}
    <div class="card"><div class="empty">{@render children()}</div></div>
  {:else}
    <ul class="card list">
      {#each rows as row (row.id)}
        <li class="row">
          <a class="grow" href={experimentHref(row.id, kind)}>
            <strong class="clipped">{row.title}</strong>
            <small>{factsOf(row)}</small>
          </a>
          {#if running.has(row.id)}<span class="badge active">Running</span>{/if}
          <Menu label="Actions for {row.title}" items={[{ text: 'Delete…', run: () => (doomed = row) }]} />
        </li>
      {/each}
    </ul>
  {/if}
{:catch error}
  <Failure title="Your experiments could not be read" {error} />
{/await}

{#if doomed}
  {const { id, title } = $derived(doomed)}
  <Dialog
    title="Delete this experiment?"
    width={420}
    action={{ label: 'Delete', run: () => remove(id) }}
    onclose={() => (doomed = null)}
  >
    <p class="prose">
      “{title}”, its results and all its runs will be removed from this browser. This cannot be undone.
    </p>
  </Dialog>
{/if}
