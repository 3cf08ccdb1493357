<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { plural } from '../../util/plural.ts';
  import { isWorthReading } from '../../scoring/sources.ts';
  import { readChosenFiles } from '../../sharing/chosen-files.ts';
  import { toasts } from '../app/toasts.svelte.ts';
  import { fileDrops } from '../parts/file-drops.ts';
  import FileButton from '../parts/FileButton.svelte';
  import CostEditor from './CostEditor.svelte';
  import { measureDraft, type Side } from './measure-draft.svelte.ts';
  import type { Measuring } from './measuring.svelte.ts';

  const { side, measuring }: { side: Side; measuring: Measuring } = $props();

  const measured = $derived(measuring.result?.metrics ? measuring.result.files : null);
  const paths = $derived(measured?.map(({ path }) => path) ?? side.sources);
  const file = $derived(side.view === 'costs' ? measured?.find(({ path }) => path === side.path) : undefined);

  async function open(event: Event): Promise<void> {
    await toasts.showIfFails(async () => side.open((await readChosenFiles(event, isWorthReading)).files));
  }

  function onpastecapture(): void {
    if (!side.files) side.view = 'costs';
  }

  function edit(text: string): void {
    side.text = text;
    // Code that cannot be measured is mended here, and the editor must not vanish under the user's hands.
    if (measuring.problem) side.view = 'source';
  }
</script>

<section aria-label={side.name} {@attach fileDrops(open)} {onpastecapture}>
  <header class="row">
    <h2>{side.name}</h2>
    <div class="row views">
      <button aria-pressed={!file} onclick={() => (side.view = 'source')}>Source</button>
      <button aria-pressed={Boolean(file)} disabled={!measured} onclick={() => (side.view = 'costs')}>
        Line by line
      </button>
    </div>
    <span class="grow"></span>
    <FileButton text="Files…" label="{side.name}’s files" multiple onchosen={open} />
    <FileButton text="Folder…" label="{side.name}’s folder" folder onchosen={open} />
  </header>
  {#if side.isOpened}
    <header class="row">
      <select class="input grow" aria-label="File of the {side.name.toLowerCase()}" bind:value={side.path}>
        {#each paths as path (path)}<option>{path}</option>{/each}
      </select>
      <small>{plural(paths.length, 'file')}</small>
      <button class="button" onclick={() => side.leaveOut(side.path)}>Leave this one out</button>
      <button class="icon-button" aria-label="Close the files" title="Close the files" onclick={() => side.close()}>
        <X />
      </button>
    </header>
  {/if}
  {#if file}
    <CostEditor label="{side.name}, formatted" {...file} shaded={measureDraft.form.shaded} />
  {:else}
    <CostEditor label={side.name} path={side.path} text={side.text} onedit={edit} />
  {/if}
  {#if measuring.problem}<p class="note bad" role="alert">{measuring.problem}</p>{/if}
</section>

<style>
  section {
    display: flex;
    flex-direction: column;
    min-height: 320px;
    overflow: hidden;
    border: 1px solid var(--line);
    border-radius: 10px;
    background: var(--surface);
  }

  header {
    flex-wrap: wrap;
    padding: 7px 12px;
    border-bottom: 1px solid var(--line);
  }

  .views {
    gap: 2px;
    margin-left: 8px;
  }

  .views button {
    padding: 3px 9px;
    border-radius: var(--radius);
    color: var(--muted);
    font-weight: 500;
  }

  .views [aria-pressed='true'] {
    background: var(--raised);
    color: var(--text);
  }

  .note {
    border-radius: 0;
  }
</style>
