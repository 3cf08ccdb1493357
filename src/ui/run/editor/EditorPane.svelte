<script lang="ts">
  import FileDiff from '@lucide/svelte/icons/file-diff';
  import Lock from '@lucide/svelte/icons/lock';
  import LockOpen from '@lucide/svelte/icons/lock-open';
  import Trash from '@lucide/svelte/icons/trash';
  import { lock, saveFile } from '../../../engine/steering.ts';
  import { plural } from '../../../util/plural.ts';
  import { loadMonaco } from '../../app/lazy.ts';
  import Dialog from '../../parts/Dialog.svelte';
  import Failure from '../../parts/Failure.svelte';
  import Waiting from '../../parts/Waiting.svelte';
  import SurvivorsButton from '../requirements/SurvivorsButton.svelte';
  import { getRun } from '../run-view.svelte.ts';

  const run = getRun();
  const loaded = Promise.resolve()
    .then(loadMonaco)
    .then(() => import('./FileEditor.svelte'));
  const { path } = $derived(run);
  let deleting = $state<string | null>(null);

  async function setLock(file: string, locked: boolean): Promise<void> {
    const wasComplete = run.summary.status === 'complete';
    // Only the check runs, since a finished program asks no model.
    if ((await run.steer(() => lock(file, locked))) && wasComplete) await run.session.run();
  }
</script>

<section class="pane" aria-label="Editor">
  {#if run.comparing !== null}
    {#await loaded.then(() => import('./Changes.svelte'))}
      <Waiting text="Loading the editor…" />
    {:then { default: Changes }}
      <Changes of={run.comparing} />
    {:catch error}
      <Failure title="The editor could not be loaded" {error} />
    {/await}
  {:else if path === null}
    <div class="empty"><p>Files appear here as the model writes them.</p></div>
  {:else}
    {const isLocked = $derived(run.state.locked.has(path))}
    <div class="pane-bar row">
      <h2 class="clipped" data-testid="open-file">{path}</h2>
      <small class="grow clipped">
        {run.streaming.has(path)
          ? 'being written'
          : isLocked
            ? 'locked: the model cannot change it'
            : run.state.handEdited.has(path)
              ? 'edited by hand'
              : ''}
      </small>
      {#if run.picked && (run.isRunning || run.timeline.cursor !== null)}
        <button class="link follow" onclick={() => (run.picked = null)}>Follow the model</button>
      {/if}
      <button
        class="icon-button"
        aria-label="Show the latest change"
        title="Show the latest change"
        onclick={() => (run.comparing = 'step')}
      >
        <FileDiff />
      </button>
      {#if run.canSteer && run.state.files.has(path)}
        {const label = $derived(isLocked ? 'Unlock this file' : 'Lock this file against the model')}
        <button class="icon-button" aria-label={label} title={label} onclick={() => setLock(path, !isLocked)}>
          {#if isLocked}<Lock />{:else}<LockOpen />{/if}
        </button>
        <button
          class="icon-button"
          aria-label="Delete this file"
          title="Delete this file"
          onclick={() => (deleting = path)}
        >
          <Trash />
        </button>
      {/if}
    </div>
    {const survivors = $derived(run.state.proof?.mutation?.survivors.filter((each) => each.path === path) ?? [])}
    {#if survivors.length > 0}
      <div class="banner note row wrap">
        <p class="grow">
          No test caught {plural(survivors.length, 'planted fault')} in this file, on the underlined {survivors.length >
          1
            ? 'lines'
            : 'line'}.
        </p>
        <SurvivorsButton {survivors} />
      </div>
    {/if}
    {#await loaded}
      <Waiting text="Loading the editor…" />
    {:then { default: FileEditor }}
      <FileEditor {path} />
    {:catch error}
      <Failure title="The editor could not be loaded" {error} />
    {/await}
  {/if}
</section>

{#if deleting !== null}
  {const doomed = $derived(deleting)}
  <Dialog
    title="Delete {doomed}?"
    width={420}
    action={{ label: 'Delete', run: () => run.session.steer(saveFile(doomed, null)) }}
    onclose={() => (deleting = null)}
  >
    <p>Its content stays in the run’s history.</p>
  </Dialog>
{/if}

<style>
  .pane-bar {
    border-bottom: 1px solid var(--line);
  }

  h2 {
    margin-right: 6px;
    font: 12px var(--mono);
  }

  .follow {
    margin-right: 6px;
    font-size: 12px;
    white-space: nowrap;
  }
</style>
