<script lang="ts">
  import { VList } from 'virtua/svelte';
  import { findInFiles, MAX_MATCHES, type Match } from '../../../engine/find-in-files.ts';
  import { plural } from '../../../util/plural.ts';
  import { toasts } from '../../app/toasts.svelte.ts';
  import { getRun } from '../run-view.svelte.ts';

  const { query }: { query: string } = $props();
  const run = getRun();
  const files = $derived(run.state.files);
  let matches = $state.raw<Match[] | null>(null);

  $effect(() => {
    const search = new AbortController();
    findInFiles(query, files, run.session.journal.read, search.signal).then(
      (found) => search.signal.aborted || (matches = found),
      (error: unknown) => search.signal.aborted || toasts.showError(error),
    );
    return () => search.abort();
  });

  function show({ path, line }: Match): void {
    run.open(path, line);
    run.show('code');
  }
</script>

<small role="status">
  {#if matches === null}Searching…{:else if matches.length === 0}No file has that.{:else}
    {matches.length === MAX_MATCHES ? 'The first ' : ''}{plural(matches.length, 'line')} in {plural(
      new Set(matches.map(({ path }) => path)).size,
      'file',
    )}
  {/if}
</small>
<VList class="pane-body" data={matches ?? []}>
  {#snippet children(match, index)}
    {const [before, found, after] = $derived(match.parts)}
    {#if matches?.[index - 1]?.path !== match.path}<p class="clipped" title={match.path}>{match.path}</p>{/if}
    <button
      class="clipped"
      aria-label="{match.path}, line {match.line}: {match.parts.join('')}"
      onclick={() => show(match)}
    >
      <span class="muted">{match.line}</span>
      {before}<mark>{found}</mark>{after}
    </button>
  {/snippet}
</VList>

<style>
  small,
  p {
    padding: 4px 14px 0;
  }

  p {
    font-weight: 500;
  }

  button {
    display: block;
    width: 100%;
    height: 24px;
    padding: 0 8px 0 20px;
    font: 11px var(--mono);
  }

  button:hover {
    background: var(--raised);
  }

  mark {
    background: var(--warn-soft);
    color: inherit;
    font-weight: 600;
  }
</style>
