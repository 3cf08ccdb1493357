<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import FolderSync from '@lucide/svelte/icons/folder-sync';
  import House from '@lucide/svelte/icons/house';
  import Pause from '@lucide/svelte/icons/pause';
  import Play from '@lucide/svelte/icons/play';
  import Share from '@lucide/svelte/icons/share-2';
  import Square from '@lucide/svelte/icons/square';
  import { untrack } from 'svelte';
  import { SITE, WHOLE_PATCH } from '../../engine/exports.ts';
  import { loadAhead } from '../app/lazy.ts';
  import { containerUse } from '../app/container-use.svelte.ts';
  import { toasts } from '../app/toasts.svelte.ts';
  import Menu from '../parts/Menu.svelte';
  import StatusBadge from '../parts/StatusBadge.svelte';
  import { exportProject } from './export.ts';
  import { getLink } from './home/link.svelte.ts';
  import Meters from './Meters.svelte';
  import { getRun } from './run-view.svelte.ts';

  const run = getRun();
  const isDriving = $derived(run.view.driver === 'this-tab');
  const canResume = $derived(run.canSteer && !run.isRunning && !['complete', 'approval'].includes(run.summary.status));

  const isDone = $derived(run.canSteer && run.summary.status === 'complete');
  const [own] = run.kind.exports ?? [];
  const link = getLink();
  const exports = $derived([
    ...(run.kind.toolchain?.buildsSite ? [{ extension: SITE, name: 'site' }] : []),
    { extension: 'zip', name: 'zip' },
    ...(run.state.origin ? [{ extension: 'patch', name: 'patch' }] : []),
    ...(own ? [own] : []),
  ]);

  /** Only a site takes long enough to need showing. */
  let exporting = $state('');

  async function save(extension: string): Promise<void> {
    if (extension === SITE) exporting = extension;
    await toasts.showIfFails(() => exportProject(run, extension));
    if (extension === SITE) exporting = '';
  }

  $effect(() => {
    if (isDriving) loadAhead(untrack(() => run.runtimeChoice));
  });
</script>

<header class="row wrap">
  <div class="row name">
    <h1 class="clipped">{run.title}</h1>
    {#if run.timeline.cursor === null}
      <StatusBadge summary={run.summary} isRunning={run.isRunning} isClaim={run.isClaim} source={run.source} />
    {:else}
      <small class="clipped">as it was at moment {run.timeline.position + 1}</small>
    {/if}
  </div>
  <Meters />
  <div class="row wrap">
    {#if isDriving}
      <button
        class="button"
        disabled={run.view.isPausing}
        title="Pause once the model’s reply has come"
        onclick={() => run.session.pause()}
      >
        <Pause />
        {run.view.isPausing ? 'Pausing…' : 'Pause'}
      </button>
      <button
        class="button"
        title="Stop at once, and drop the reply that is streaming"
        onclick={() => run.session.stop()}
      >
        <Square /> Stop
      </button>
    {:else if canResume}
      <button class="button primary" onclick={() => run.session.run()}>
        <Play />
        {run.summary.needsCheck ? 'Run the checks' : 'Resume'}
      </button>
    {/if}
    <button class="button" onclick={() => (run.dialog = 'share')}><Share /> Share</button>
    {#each exports as { extension, name } (extension)}
      <button
        class={['button', { primary: isDone && extension === own?.extension }]}
        disabled={run.state.files.size === 0 || exporting === extension}
        onclick={() => save(extension)}
      >
        <Download />
        {exporting === extension ? 'Building…' : `Export ${name}`}
      </button>
    {/each}
    <button class={['button', { primary: isDone && !own }]} onclick={() => (run.dialog = 'home')}>
      {#if link.view}<FolderSync />{:else}<House />{/if} Take it home
    </button>
    <Menu
      label="More actions"
      items={[
        { text: 'Show the spec', run: () => (run.dialog = 'spec') },
        run.state.origin !== null && { text: 'Show all changes', run: () => run.compare('all') },
        run.state.origin !== null &&
          run.state.claims.length > 0 && {
            text: 'Export patch with the examiner’s tests',
            run: () => save(WHOLE_PATCH),
          },
        run.canSteer && { text: 'Change model or key…', run: () => (run.dialog = 'model') },
        run.canSteer && { text: 'Change cap and limits…', run: () => (run.dialog = 'limits') },
        run.canSteer &&
          run.runtimeChoice.embeddedOnly === true &&
          containerUse.isExpected({ kind: run.kind.name }) && {
            text: 'Let its code use the network…',
            run: () => (run.dialog = 'network'),
          },
        run.isStored && { text: 'Rename…', run: () => (run.dialog = 'rename') },
      ]}
    />
  </div>
</header>

<style>
  header {
    flex: none;
    gap: 8px 22px;
    padding: 8px 8px 8px 14px;
    border-bottom: 1px solid var(--line);
  }

  .name {
    flex: 1 1 200px;
    min-width: 0;
  }

  h1 {
    font-size: 15px;
  }

  @media (width < 480px) {
    header :global(.button > svg) {
      display: none;
    }
  }
</style>
