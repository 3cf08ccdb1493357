<script lang="ts">
  import { CONDITION_NAMES, countTrials, readDocument } from '../../bench/libraries/plan.ts';
  import type { ExperimentRow } from '../../run/experiment-store.ts';
  import { plural } from '../../run/plural.ts';
  import { loadStores } from '../app/lazy.ts';
  import { messageOf, toasts } from '../app/toasts.svelte.ts';
  import Dialog from '../parts/Dialog.svelte';
  import Failure from '../parts/Failure.svelte';
  import FileButton from '../parts/FileButton.svelte';
  import { fileDrops } from '../parts/file-drops.ts';
  import { formatTime } from '../parts/format.ts';
  import Menu from '../parts/Menu.svelte';
  import Waiting from '../parts/Waiting.svelte';
  import { OpenExperiment } from './experiment/open-experiment.svelte.ts';
  import LibrariesNav from './LibrariesNav.svelte';
  import { experimentHref } from './links.ts';
  import { openResult } from './open-result.ts';

  async function list(): Promise<{ rows: ExperimentRow[]; running: Set<string> }> {
    const { experiments, tabs } = await loadStores();
    return { rows: await experiments.rows(), running: await tabs.running() };
  }

  // What most visitors open next. Whatever fails here fails again, and is reported, when it is really needed.
  void Promise.allSettled([import('./experiment/ExperimentScreen.svelte'), import('./results/ParetoChart.svelte')]);

  let listing = $state.raw(list());
  let doomed = $state.raw<ExperimentRow | null>(null);
  let isOpening = $state(false);

  function factsOf({ createdAt, received, document }: ExperimentRow): string {
    try {
      const { plan } = readDocument(document);
      const trials = countTrials(plan, plan.tasks.flatMap(({ problems }) => problems).length);
      const conditions = plan.conditions.map((each) => CONDITION_NAMES[each].toLowerCase()).join(', ');
      return [formatTime(createdAt), received && 'received', plural(trials, 'trial'), conditions]
        .filter(Boolean)
        .join(' · ');
    } catch (error) {
      return messageOf(error);
    }
  }

  async function open(event: Event): Promise<void> {
    isOpening = true;
    await toasts.attempt(() => openResult(event));
    isOpening = false;
  }

  async function remove(id: string): Promise<void> {
    await OpenExperiment.delete(id);
    listing = list();
  }
</script>

<svelte:head><title>Libraries · Tabwright</title></svelte:head>

<main class="page" {@attach fileDrops(open)}>
  <div>
    <div class="row wrap">
      <h1 class="grow">Libraries</h1>
      <FileButton text="Open a result…" label="Result file" accept=".zip,.json" disabled={isOpening} onchosen={open} />
      <FileButton text="Open a folder…" label="Result folder" folder disabled={isOpening} onchosen={open} />
      <a class="button primary" href="#/libraries/new">New experiment</a>
    </div>
    <LibrariesNav current="Experiments" />
    {#if isOpening}<p class="note" role="status">Opening…</p>{/if}
    {#await listing}
      <Waiting text="Reading your experiments…" />
    {:then { rows, running }}
      {#if rows.length === 0}
        <div class="card">
          <div class="empty">
            <h2>Score a library by what agents can write with it</h2>
            <p>
              Models solve the same problems with a library and without. The shorter and more correct their programs,
              the better the library, and an auditor says what to change.
            </p>
            <div class="row wrap">
              <a class="button" href="#/libraries/mine">Bring your library</a>
              <a class="button" href="#/libraries/new">Try the built-in tasks</a>
            </div>
          </div>
        </div>
      {:else}
        <ul class="card list">
          {#each rows as row (row.id)}
            <li class="row">
              <a class="grow" href={experimentHref(row.id)}>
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
  </div>
</main>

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
