<!-- The ways to take the project home, and to bring changes back. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Export } from '../../../run/copies.ts';
  import { exportsOf } from '../../../engine/home/exported.ts';
  import { treeOfChosen } from '../../../sharing/chosen-project.ts';
  import { planUpdate, type Update } from '../../../engine/home/update.ts';
  import { messageOf } from '../../../util/message-of.ts';
  import { loadEngine, loadStores } from '../../app/lazy.ts';
  import Dialog from '../../parts/Dialog.svelte';
  import { chosenIn } from '../../parts/file-drops.ts';
  import FileButton from '../../parts/FileButton.svelte';
  import { exportPatchSince, exportRepository } from '../export.ts';
  import { getRun } from '../run-view.svelte.ts';
  import GitHubDialog from './GitHubDialog.svelte';
  import { getLink, pickFolder } from './link.svelte.ts';
  import PatchChoice from './PatchChoice.svelte';
  import UpdateDialog from './UpdateDialog.svelte';

  const { onclose }: { onclose: () => void } = $props();
  const [run, link] = [getRun(), getLink()];

  let busy = $state('');
  let problem = $state('');
  let isPushing = $state(false);
  let update = $state.raw<Update | null>(null);
  let exports = $state.raw<Export[]>([]);
  const isEmpty = $derived(run.state.files.size === 0);

  async function act(name: string, work: () => Promise<unknown>): Promise<void> {
    if (busy) return;
    [busy, problem] = [name, ''];
    try {
      await work();
      await listExports();
    } catch (error) {
      problem = messageOf(error);
    }
    busy = '';
  }

  async function listExports(): Promise<void> {
    if (run.isStored) exports = await exportsOf((await loadStores()).copies, run.session.journal.id);
  }
  void listExports();

  async function linkFolder(): Promise<void> {
    const folder = await pickFolder?.();
    if (folder) await link.folder?.link(folder);
  }

  function readFolder(event: Event): Promise<void> {
    const { files, entries } = chosenIn(event);
    return act('update', async () => {
      if (files.length === 0) return;
      const [{ stores, holdsKey }, root] = [await loadEngine(), await treeOfChosen(files, entries)];
      update = await planUpdate(run.session.journal, root, stores.copies, holdsKey);
    });
  }
</script>

{#snippet way(title: string, text: string, controls: Snippet)}
  <section class="row wrap" aria-label={title}>
    <div class="grow">
      <h3>{title}</h3>
      <p class="muted">{text}</p>
    </div>
    {@render controls()}
  </section>
{/snippet}

{#snippet repository()}
  <button
    type="button"
    class="button primary"
    disabled={isEmpty || busy !== ''}
    onclick={() => act('git', () => exportRepository(run))}
  >
    {busy === 'git' ? 'Packing…' : 'Download the repository'}
  </button>
{/snippet}

{#snippet github()}
  <button type="button" class="button" disabled={isEmpty} onclick={() => (isPushing = true)}>Push to GitHub…</button>
{/snippet}

{#snippet folder()}
  {#if link.view}
    <button type="button" class="button" onclick={() => act('link', async () => link.folder?.unlink())}>Unlink</button>
  {:else}
    <button type="button" class="button" disabled={busy !== ''} onclick={() => act('link', linkFolder)}>
      Link a folder…
    </button>
  {/if}
{/snippet}

{#snippet back()}
  <FileButton
    text={busy === 'update' ? 'Reading…' : 'Update from a folder…'}
    label="Edited folder"
    folder
    disabled={busy !== ''}
    onchosen={readFolder}
  />
{/snippet}

{#snippet patch()}
  <PatchChoice {exports} ondownload={(since) => act('patch', () => exportPatchSince(run, since))} />
{/snippet}

{#if isPushing}
  <GitHubDialog {onclose} />
{:else if update}
  <UpdateDialog {update} {onclose} />
{:else}
  <Dialog title="Take it home" width={640} {onclose}>
    {@render way(
      'A git repository',
      `A zip of the project, with a commit for each step${run.state.origin ? '' : run.kind.toolchain ? ', the spec, a .gitignore and a workflow that runs its tests' : ' and the spec'}.`,
      repository,
    )}
    {#if run.canSteer}
      {@render way(
        'GitHub',
        'The same commits, in a new repository or on a new branch. Push again later to add what is new.',
        github,
      )}
      {#if pickFolder}
        {@render way(
          'A linked folder',
          link.view
            ? `Each finished step is written to “${link.view.name}”, and what you change there comes in here.`
            : 'Each finished step is written to a folder on your disk, and what you change there comes in here. Choose an empty folder, or your copy of this project.',
          folder,
        )}
        {#each link.view?.held.filter(({ isTracked }) => !isTracked).slice(0, 5) ?? [] as { path, reason } (path)}
          <small><code>{path}</code> stays in the folder: {reason}.</small>
        {/each}
      {/if}
      {#if !link.view}
        {@render way(
          'Bring your edits back',
          'Choose the folder that you have worked in. You see what would change before it does.',
          back,
        )}
      {/if}
    {/if}
    {#if exports.length > 0}
      {@render way(
        'A patch for your copy',
        'The changes here since you took the project home. Apply it with git apply.',
        patch,
      )}
    {/if}
    {#if problem}<p class="note bad" role="alert">{problem}</p>{/if}
  </Dialog>
{/if}

<style>
  section {
    gap: 8px 18px;
    padding-top: 14px;
    border-top: 1px solid var(--line);
  }

  .grow {
    flex-basis: 260px;
    overflow-wrap: anywhere;
  }
</style>
