<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { changedPaths, type FileTree } from '../../../run/contents.ts';
  import { numberOf } from '../../../run/state.ts';
  import { getRun } from '../run-view.svelte.ts';
  import DiffView from './DiffView.svelte';

  const { of }: { of: 'step' | 'all' | number } = $props();
  const run = getRun();
  const NONE: FileTree = new Map();

  const filesAt = (length: number): FileTree => (run.lastChange > 0 ? run.timeline.history.at(length).files : NONE);
  const [title, before, after] = $derived.by((): [string, FileTree, FileTree] => {
    const { files, origin, program } = run.state;
    if (of === 'step') return ['The latest change', filesAt(run.lastChange), filesAt(run.lastChange + 1)];
    if (of === 'all') return ['All changes since the import', origin?.files ?? NONE, files];
    const instruction = program.find(({ id }) => id === of);
    const left = instruction?.after ?? files;
    const name = instruction ? `step ${numberOf(run.state, of)}` : 'a step that is not planned yet';
    return [`Changes in ${name}`, instruction?.before?.files ?? left, left];
  });
  const changed = $derived(changedPaths(before, after));

  const path = $derived(changed.includes(run.comparedPath) ? run.comparedPath : changed[0]);

  const revealFor = (_: typeof of) => (bar: HTMLElement) => bar.scrollIntoView({ block: 'nearest' });
</script>

<!-- On a phone the link that leads here may be a screen away. -->
<div class="pane-bar row" {@attach revealFor(of)}>
  <h2 class="grow clipped">{title}</h2>
  <button
    class="icon-button"
    aria-label="Back to the file"
    title="Back to the file"
    onclick={() => (run.comparing = null)}
  >
    <X />
  </button>
</div>
{#if path === undefined}
  <div class="empty"><p>No file changed.</p></div>
{:else}
  <div class="files row wrap">
    {#each changed as each (each)}
      <button aria-pressed={each === path} onclick={() => (run.comparedPath = each)}>
        <code>{each}</code>
        {#if !before.has(each)}<small class="good">new</small>{:else if !after.has(each)}<small class="bad">
            deleted
          </small>{/if}
      </button>
    {/each}
  </div>
  <DiffView {path} before={before.get(path)} after={after.get(path)} />
{/if}

<style>
  h2 {
    font-size: 12px;
  }

  .files {
    flex: none;
    gap: 2px;
    max-height: 90px;
    padding: 0 8px 6px;
    overflow: auto;
    border-bottom: 1px solid var(--line);
  }

  .files button {
    padding: 3px 7px;
    border-radius: var(--radius);
  }

  .files button:is(:hover, [aria-pressed='true']) {
    background: var(--accent-soft);
  }
</style>
