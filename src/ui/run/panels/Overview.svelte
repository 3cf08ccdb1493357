<!-- The top of the report: what was built, and how to start it. -->
<script lang="ts">
  import { overviewOf, type Overview } from '../../../engine/overview.ts';
  import { isJourney } from '../../../run/journeys.ts';
  import { getRun } from '../run-view.svelte.ts';

  const run = getRun();
  let overview = $state.raw<Overview | null>(null);
  $effect(() => {
    const { state, isClaim } = run;
    // A sender's check could name any command.
    void overviewOf(isClaim ? { ...state, check: null } : state, run.kind, run.session.journal.read).then(
      (found) => state === run.state && (overview = found),
    );
  });

  function openReadme(path: string): void {
    run.open(path, 1);
    run.show('code');
  }
</script>

{#if overview}
  {const { built, readme, commands } = $derived(overview)}
  {#if built.length > 0}
    <section>
      <h3>What was {run.state.origin ? 'changed' : 'built'}</h3>
      {#each built as text, at (at)}<p class="prose">{text}</p>{/each}
    </section>
  {/if}
  <p class="row wrap">
    {#if run.state.check?.app}<button class="button" onclick={() => run.show('preview')}>Try the app</button>{/if}
    <button class="button" onclick={() => (run.dialog = 'home')}>Take it home…</button>
  </p>
  {#if commands}
    <section>
      <h3>How to start it</h3>
      <p class="muted">In its folder, on your own machine:</p>
      <pre>{[commands.install, ...commands.start].join('\n')}</pre>
      <p class="muted">
        {#if commands.start.length > 1}Each server needs a terminal of its own.{/if}
        <code>{commands.test}</code> runs its tests.
        {#if [...run.state.files.keys()].some(isJourney)}Those that need a browser are run as journeys/README.md says.{/if}
        {#if readme}<button class="link" onclick={() => openReadme(readme)}>{readme}</button> says how to use it.{/if}
      </p>
    </section>
  {/if}
{/if}

<style>
  pre {
    padding: 8px;
    border-radius: var(--radius);
    background: var(--page);
  }
</style>
