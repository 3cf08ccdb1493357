<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import File from '@lucide/svelte/icons/file';
  import FilePlus from '@lucide/svelte/icons/file-plus';
  import LoaderCircle from '@lucide/svelte/icons/loader-circle';
  import Lock from '@lucide/svelte/icons/lock';
  import Search from '@lucide/svelte/icons/search';
  import X from '@lucide/svelte/icons/x';
  import { SvelteMap } from 'svelte/reactivity';
  import { VList } from 'virtua/svelte';
  import { testsWith } from '../../../run/check.ts';
  import { changedPaths } from '../../../run/contents.ts';
  import { getRun } from '../run-view.svelte.ts';
  import SearchResults from './SearchResults.svelte';
  import { treeRows } from './tree-rows.ts';

  const run = getRun();
  /** A larger project starts with its folders closed. */
  const MAX_UNFOLDED = 100;
  const isLarge = run.latest.files.size > MAX_UNFOLDED;
  /** The folders that the user has turned from how they would be. */
  const turned = new SvelteMap<string, boolean>();
  const { files, origin } = $derived(run.state);
  const changed = $derived(new Set(origin && changedPaths(origin.files, files)));
  const wanted = $derived([...changed, run.path ?? ''].join('\n'));
  const isCollapsed = (folder: string): boolean =>
    turned.get(folder) ?? (isLarge && !`\n${wanted}`.includes(`\n${folder}/`));
  const rows = $derived(treeRows(run.paths, isCollapsed));
  const check = $derived(run.state.check);
  const problems = $derived(Map.groupBy([...(check?.lint ?? []), ...testsWith(check, 'failed')], ({ path }) => path));
  const focusOn = (_calls: number) => (input: HTMLInputElement) => input.focus();
</script>

<section class="pane" aria-label="Files">
  <div class="pane-bar row">
    <h2 class="caption grow">Files</h2>
    <button
      class="icon-button"
      aria-label="Search in all files"
      title="Search in all files (Ctrl+Shift+F)"
      aria-pressed={run.search !== null}
      onclick={() => (run.search === null ? run.startSearch() : (run.search = null))}
    >
      {#if run.search === null}<Search />{:else}<X />{/if}
    </button>
    {#if run.canSteer}
      <button class="icon-button" aria-label="New file" title="New file" onclick={() => (run.dialog = 'new-file')}>
        <FilePlus />
      </button>
    {/if}
  </div>
  {#if run.search !== null}
    <div class="search">
      <input
        class="input"
        type="search"
        aria-label="Text to find"
        placeholder="Search in all files"
        spellcheck="false"
        bind:value={run.search}
        onkeydown={({ key }) => key === 'Escape' && (run.search = null)}
        {@attach focusOn(run.searchCalls)}
      />
    </div>
  {/if}
  {#if run.search}
    <SearchResults query={run.search} />
  {:else if rows.length === 0}
    <div class="empty"><p>No files yet.</p></div>
  {:else}
    <VList class="pane-body" data={rows} getKey={(row) => row.path}>
      {#snippet children({ path, name, depth, isFolder })}
        {const count = $derived(problems.get(path)?.length)}
        {const FileIcon = $derived(run.streaming.has(path) ? LoaderCircle : run.state.locked.has(path) ? Lock : File)}
        {const Icon = $derived(!isFolder ? FileIcon : isCollapsed(path) ? ChevronRight : ChevronDown)}
        <button
          class="row"
          style:padding-left="{14 + depth * 14}px"
          aria-current={path === run.path || undefined}
          aria-expanded={isFolder ? !isCollapsed(path) : undefined}
          onclick={() => (isFolder ? turned.set(path, !isCollapsed(path)) : run.open(path))}
        >
          <Icon class={Icon === LoaderCircle ? 'spin' : 'muted'} />
          <span class={['grow clipped', { bad: count }]}>{name}</span>
          {#if count}<small class="bad" title="Failures and lint errors">
              {count}
            </small>{:else if changed.has(path)}<small>{origin?.files.has(path) ? 'changed' : 'new'}</small>{/if}
        </button>
      {/snippet}
    </VList>
  {/if}
</section>

<style>
  .search {
    padding: 0 8px 4px 14px;
  }

  button.row {
    gap: 6px;
    width: 100%;
    height: 25px;
    padding-right: 14px;
  }

  button.row:hover {
    background: var(--raised);
  }

  button.row[aria-current] {
    background: var(--accent-soft);
  }
</style>
