<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import Sparkles from '@lucide/svelte/icons/sparkles';
  import { libraryWithoutSecrets } from '../../../engine/experiments/secrets.ts';
  import { toTaskFolder } from '../../../experiments/mine/own-library.ts';
  import type { BroughtLibrary } from '../../../experiments/tasks/library-folder.ts';
  import { fromStored } from '../../../run/binary.ts';
  import { plural } from '../../../util/plural.ts';
  import { LANGUAGE_NAMES } from '../../../scoring/metrics.ts';
  import { fileNameFor, zipProject } from '../../../sharing/project-zip.ts';
  import { toasts } from '../../app/toasts.svelte.ts';
  import Dialog from '../../parts/Dialog.svelte';
  import { download } from '../../parts/download.ts';
  import { libraryHref } from '../links.ts';
  import { experimentDraft } from '../new/experiment-draft.svelte.ts';
  import DraftDialog from './DraftDialog.svelte';
  import LibrarySource from './LibrarySource.svelte';
  import { OpenLibrary } from './open-library.svelte.ts';
  import ProblemForm from './ProblemForm.svelte';

  const { library }: { library: OpenLibrary } = $props();
  const { id, name, language, files, requirements } = $derived(library.source);
  const admitted = $derived(library.problems.filter((problem) => problem.admitted).length);
  let expanded = $state<string | null>(null);
  let isDrafting = $state(false);

  /** What was brought as a new version, and seems to be another library. */
  let stranger = $state.raw<BroughtLibrary | null>(null);

  async function bring(brought: BroughtLibrary): Promise<void> {
    if (brought.name === name && brought.language === language) await library.replace(brought);
    else stranger = brought;
  }

  async function addApart(brought: BroughtLibrary): Promise<void> {
    location.hash = libraryHref(await OpenLibrary.create(brought));
  }

  function replaceWith(brought: BroughtLibrary): void {
    stranger = null;
    void library.replace(brought);
  }

  function score(): void {
    experimentDraft.useLibrary(id, admitted > 0);
    location.hash = '#/libraries/new';
  }

  function exportTask(): void {
    const folder = fileNameFor(name);
    const { copy, places } = libraryWithoutSecrets(library.own, 'others');
    const task = new Map([...toTaskFolder(copy)].map(([path, stored]) => [path, fromStored(stored)]));
    download(`${folder}-task.zip`, zipProject(folder, task));
    if (places) toasts.showNotice(`The task is without the secrets in ${places}.`);
  }
</script>

<svelte:head><title>{name} · Tabwright</title></svelte:head>

<div>
  <header class="row wrap">
    <div class="grow">
      <a href="#/libraries/mine">← My libraries</a>
      <h1 class="clipped">{name}</h1>
      <p class="muted">
        {LANGUAGE_NAMES[language]} · {plural(files.length, 'file')}{requirements.length > 0
          ? ` · needs ${requirements.join(', ')}`
          : ''}
      </p>
    </div>
    <button class="button" disabled={admitted === 0} onclick={() => toasts.showIfFails(exportTask)}>
      Export as a task
    </button>
    <button class={['button', admitted > 0 && 'primary']} onclick={score}>Score it…</button>
  </header>

  <div class="row wrap">
    <h2 class="grow">Problems <span class="muted">{admitted} admitted</span></h2>
    <button class="button" onclick={() => (isDrafting = true)}><Sparkles /> Draft with a model…</button>
    <button class="button" onclick={() => (expanded = library.add())}><Plus /> Write a problem</button>
  </div>
  {#each library.problems as problem (problem.id)}
    <ProblemForm {library} id={problem.id} isOpen={expanded === problem.id} />
  {:else}
    <div class="card">
      <div class="empty">
        <p>
          A problem is a small program to write, with cases that test it and a reference that uses {name} as you would. It
          is admitted once the reference passes the cases. Without problems, {name} can still be scored on the built-in tasks.
        </p>
      </div>
    </div>
  {/each}

  <div class="row wrap">
    <span class="grow muted">Changed the library? Bring the new version, and keep the problems.</span>
    <LibrarySource onbrought={bring} />
  </div>
</div>

{#if isDrafting}<DraftDialog {library} onclose={() => (isDrafting = false)} />{/if}
{#if stranger}
  {const brought = $derived(stranger)}
  <Dialog
    title="Is this another library?"
    width={480}
    action={{ label: 'Add it as another', run: () => addApart(brought) }}
    onclose={() => (stranger = null)}
  >
    <p class="prose">
      You brought {brought.name}, in {LANGUAGE_NAMES[brought.language]}, and this is {name}, in {LANGUAGE_NAMES[
        language
      ]}.
    </p>
    <p>If it is the same library, it can take the place of these files, and the problems are checked against it.</p>
    <p><button type="button" class="button" onclick={() => replaceWith(brought)}>Replace {name}</button></p>
  </Dialog>
{/if}

<style>
  h2 span {
    margin-left: 4px;
    font-weight: 400;
  }
</style>
