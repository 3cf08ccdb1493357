<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import type { FileTree } from '../../../run/contents.ts';
  import { getRun } from '../run-view.svelte.ts';
  import DiffView from './DiffView.svelte';

  const { of }: { of: 'step' | number } = $props();
  const run = getRun();
  const NONE: FileTree = new Map();

  const instruction = $derived(of === 'step' ? null : run.state.program[of]);
  const filesAt = (length: number): FileTree => (run.lastChange > 0 ? run.timeline.history.at(length).files : NONE);
  const after = $derived(of === 'step' ? filesAt(run.lastChange + 1) : (instruction?.after ?? run.state.files));
  const before = $derived(of === 'step' ? filesAt(run.lastChange) : (instruction?.before?.files ?? after));
  const changed = $derived(
    [...new Set([...before.keys(), ...after.keys()])].filter((path) => before.get(path) !== after.get(path)).sort(),
  );

  let chosen = $state('');
  const path = $derived(changed.includes(chosen) ? chosen : changed[0]);
</script>

<div class="pane-bar row">
  <h2 class="grow clipped">{of === 'step' ? 'The latest change' : `Changes in instruction ${of + 1}`}</h2>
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
      <button aria-pressed={each === path} onclick={() => (chosen = each)}>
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
