<script lang="ts">
  import { group } from 'd3-array';
  import type { LdbResult } from '../../../experiments/results/ldb-result.ts';
  import { contenderOf } from '../../../experiments/results/leaderboard.ts';
  import type { TrialLinks } from './result-view.svelte.ts';

  const { result, task, links }: { result: LdbResult; task: string | null; links?: TrialLinks } = $props();

  const designs = $derived(
    Object.entries(result.libraries).filter(
      ([, each]) => each.type === 'authored' && each.task === (task ?? each.task),
    ),
  );
</script>

{#each group(designs, ([, library]) => library.task) as [name, libraries] (name)}
  <section class="card" aria-label="Designs for {name}">
    <h2>{name}</h2>
    <div class="designs">
      {#each libraries as [key, library] (key)}
        {const run = $derived(links?.designOf(key))}
        <div class="design">
          <div class="row">
            <h3 class="grow clipped">{contenderOf(library).name}, attempt {library.attempt}</h3>
            {#if run}<a href={run.href}>Open the run</a>{/if}
          </div>
          {#if library.incomplete_reason}<p class="note bad">{library.incomplete_reason}</p>{/if}
          {#if library.quick_start}<pre>{library.quick_start}</pre>{:else}<p class="muted">
              There is no README with a quick-start.
            </p>{/if}
        </div>
      {/each}
    </div>
  </section>
{/each}

<style>
  .designs {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(340px, 100%), 1fr));
    gap: 14px 18px;
  }

  .design {
    display: flex;
    flex-direction: column;
    gap: 6px;
  }

  h3 {
    font-size: 13px;
    font-weight: 500;
  }

  pre {
    flex: 1;
    padding: 10px;
    border-radius: var(--radius);
    background: var(--page);
  }
</style>
