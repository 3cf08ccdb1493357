<!-- The plan takes the room that it needs, up to half, and the files have the rest. -->
<script lang="ts">
  import { getRun } from '../run-view.svelte.ts';
  import FileTree from './FileTree.svelte';
  import Plan from './Plan.svelte';

  /** A step of two lines, and the heading. */
  const HEIGHTS = { step: 50, bar: 44, least: 110 };

  const run = getRun();
  const needed = $derived(Math.max(HEIGHTS.least, HEIGHTS.bar + HEIGHTS.step * run.state.program.length));
  const share = $derived(run.search === null ? '50%' : '20%');
</script>

<div class="pane">
  <div class={['plan', { grow: run.isPlanning }]} style:height="min({needed}px, {share})"><Plan /></div>
  {#if run.paths.length > 0 || !run.isPlanning}<div class={['files', { grow: !run.isPlanning }]}><FileTree /></div>{/if}
</div>

<style>
  .files {
    height: 25%;
    min-height: 0;
    border-top: 1px solid var(--line);
  }
</style>
