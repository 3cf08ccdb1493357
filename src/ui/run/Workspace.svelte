<script lang="ts">
  import { Pane, PaneGroup, PaneResizer } from 'paneforge';
  import { onMount, untrack } from 'svelte';
  import { MediaQuery } from 'svelte/reactivity';
  import { BUILDER } from '../../run/settings.ts';
  import Banner from './Banner.svelte';
  import { JudgingView, setJudging } from './evaluation/judging.svelte.ts';
  import FallBackBanner from './FallBackBanner.svelte';
  import FolderBanner from './home/FolderBanner.svelte';
  import { LinkState, setLink } from './home/link.svelte.ts';
  import JobBanner from './JobBanner.svelte';
  import Panels from './panels/Panels.svelte';
  import { endsInRequirements, setRun, type RunView } from './run-view.svelte.ts';
  import RunDialogs from './RunDialogs.svelte';
  import RunHeader from './RunHeader.svelte';
  import ReceivedBanner from './share/ReceivedBanner.svelte';
  import FileTree from './sidebar/FileTree.svelte';
  import Plan from './sidebar/Plan.svelte';
  import Sidebar from './sidebar/Sidebar.svelte';
  import Stage from './Stage.svelte';
  import TimelineBar from './timeline/TimelineBar.svelte';

  const { run, plays = false }: { run: RunView; plays?: boolean } = $props();
  setRun(untrack(() => run));
  setJudging(new JudgingView(untrack(() => run)));
  const link = setLink(new LinkState());
  $effect(() => run.follow());
  $effect(() => untrack(() => link.follow(run)));
  onMount(() => void (plays && run.timeline.play()));

  const isNarrow = new MediaQuery('width < 760px');

  function openSearch(event: KeyboardEvent): void {
    if (!(event.ctrlKey || event.metaKey) || !event.shiftKey || event.key.toLowerCase() !== 'f') return;
    event.preventDefault();
    run.startSearch();
  }
</script>

<svelte:head><title>{run.title} · Tabwright</title></svelte:head>

<svelte:window onkeydown={openSearch} />

<main
  class={{
    narrow: isNarrow.current,
    'for-plan': run.isPlanning && ['code', 'requirements'].includes(run.stage),
    'for-app': run.stage === 'preview',
  }}
>
  <RunHeader />
  {#if run.experiment}<JobBanner experiment={run.experiment} />{/if}
  {#if run.received && !(run.experiment && run.latest.settings.role !== BUILDER)}<ReceivedBanner
    />{:else if run.timeline.cursor === null && !run.experiment}<Banner />{/if}
  <FolderBanner />
  <FallBackBanner />
  {#if isNarrow.current}
    {#if run.isPlanning}<div class="stacked"><Plan /></div>{/if}
    {#each plays || endsInRequirements(run.latest) ? [Stage, FileTree, Panels] : [Panels, FileTree, Stage] as Part (Part)}
      <div class={['stacked', { tall: Part !== FileTree }]}><Part /></div>
    {/each}
    {#if !run.isPlanning}<div class="stacked"><Plan /></div>{/if}
  {:else}
    <PaneGroup direction="horizontal" autoSaveId="tabwright.columns" class="panes">
      <Pane defaultSize={21} minSize={12} class="side"><Sidebar /></Pane>
      <PaneResizer class="resizer side-resizer" aria-label="Resize the sidebar" />
      <Pane minSize={20} class="stage"><Stage /></Pane>
      <PaneResizer class="resizer" aria-label="Resize the panel" />
      <Pane defaultSize={31} minSize={18}><Panels /></Pane>
    </PaneGroup>
  {/if}
  <TimelineBar />
</main>
<RunDialogs />

<style>
  main {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
    background: var(--surface);
  }

  .narrow {
    display: block;
    overflow: auto;
  }

  .stacked {
    height: 240px;
    border-bottom: 1px solid var(--line);
  }

  .tall {
    height: 65dvh;
  }

  /* The panes set their own sizes inline. */
  .for-plan :global(.side) {
    flex-grow: 32 !important;
  }

  .for-app :global(.stage) {
    flex-grow: 78 !important;
  }

  .for-app :global(:is(.side, .side-resizer)) {
    display: none;
  }

  main :global {
    .panes {
      flex: 1;
      min-height: 0;
    }

    .resizer {
      position: relative;
      z-index: 5;
      flex: 0 0 1px;
      background: var(--line);

      &::after {
        position: absolute;
        inset: -3px;
        content: '';
      }

      &:is(:hover, [data-active]) {
        background: var(--accent);
      }
    }

    .banner {
      flex: none;
      padding: 8px 8px 8px 14px;
      border-bottom: 1px solid var(--line);
      border-radius: 0;

      > p {
        flex-basis: 280px;
      }
    }

    .pane {
      display: flex;
      flex-direction: column;
      height: 100%;
    }

    .pane-bar {
      flex: none;
      gap: 4px;
      height: 34px;
      padding: 0 6px 0 14px;
    }

    .tabs {
      display: flex;
      flex: 1;
      flex-direction: column;
      min-height: 0;
    }

    .tabs > [role='tablist'] {
      gap: 0;
      padding: 0 4px;
      overflow: auto hidden;
      box-shadow: inset 0 -1px var(--line);
      scrollbar-width: none;
    }

    [role='tab'] {
      height: 100%;
      padding: 0 7px;
      color: var(--muted);
      font-size: 12px;
      font-weight: 500;
      white-space: nowrap;
    }

    [role='tab'][aria-selected='true'] {
      color: var(--text);
      box-shadow: inset 0 -2px var(--accent);
    }

    [role='tabpanel']:not([hidden]) {
      display: flex;
      flex-direction: column;
    }

    .pane-body {
      flex: 1;
      min-height: 0;
      overflow: auto;
    }
  }
</style>
