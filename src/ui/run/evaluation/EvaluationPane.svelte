<script lang="ts">
  import { featuresOf } from '../../../experiments/evaluation/judge.ts';
  import { isJudge } from '../../../experiments/evaluation/judge.ts';
  import { getRun } from '../run-view.svelte.ts';
  import Checklist from './Checklist.svelte';
  import Features from './Features.svelte';
  import Measures from './Measures.svelte';

  const run = getRun();
</script>

{#if isJudge(run.state.settings)}
  <div class="evaluation">
    <section aria-label="Features">
      <Checklist features={featuresOf(run.state)} reached={run.state.current} isClaim={run.received !== null} />
    </section>
  </div>
{:else if run.latest.files.size === 0}
  <div class="empty"><p>There is nothing to evaluate yet.</p></div>
{:else}
  <div class="evaluation">
    {#if run.timeline.cursor !== null}
      <p class="note">This is about the run’s latest files, not those at this moment.</p>
    {:else if run.isRunning}
      <p class="note">The files are still changing. Evaluate them once the run ends, or pause it.</p>
    {/if}
    {#if run.kind.toolchain}<Measures />{/if}
    <Features />
  </div>
{/if}

<style>
  .evaluation,
  .evaluation :global(section) {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 8px;
  }

  .evaluation {
    gap: 24px;
    padding: 16px 18px;
  }
</style>
