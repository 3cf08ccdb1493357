<script lang="ts">
  import Eraser from '@lucide/svelte/icons/eraser';
  import Maximize from '@lucide/svelte/icons/maximize-2';
  import Minimize from '@lucide/svelte/icons/minimize-2';
  import Power from '@lucide/svelte/icons/power';
  import Smartphone from '@lucide/svelte/icons/smartphone';
  import { onMount, untrack } from 'svelte';
  import { isBreaking } from '../../../run/browsing.ts';
  import { containerUse } from '../../app/container-use.svelte.ts';
  import { toasts } from '../../app/toasts.svelte.ts';
  import Failure from '../../parts/Failure.svelte';
  import Waiting from '../../parts/Waiting.svelte';
  import FixButton from '../panels/FixButton.svelte';
  import { findingOf } from '../panels/problems.ts';
  import { getRun } from '../run-view.svelte.ts';
  import HostedPage from './HostedPage.svelte';
  import { previewOf } from './live-preview.svelte.ts';
  import SandboxedPage from './SandboxedPage.svelte';

  /** What an app printed before it failed to start often says why. */
  const MAX_LOG_IN_FAILURE = 2000;
  /** A reply's writes come one after another. */
  const FOLLOW_MS = 60;

  const run = getRun();
  const live = previewOf(run);
  const { shown, tried, isStarting, failure, crash, logged, size } = $derived(live);
  // A recording is mostly opened in mid-play, when its app is half written.
  const current = $derived((run.source === 'recording' ? run.latest : run.state).files);
  const error = $derived(run.previewProblems.findLast(isBreaking));

  const clearData = (): unknown => toasts.showIfFails(() => live.clearData(current));
  const toggle = (wanted: typeof size): unknown => (live.size = size === wanted ? 'pane' : wanted);

  // A server in WebContainers moves to the embedded runtime when they crash, or the user takes the network away.
  $effect(() => {
    if (shown && 'url' in shown.site && !containerUse.isExpected(run.runtimeChoice))
      void untrack(() => live.restart(current));
  });

  // Out of sight it waits, so that it takes no time from the checks.
  $effect(() => {
    if (tried === null || tried === current || isStarting || run.stage !== 'preview') return;
    const timer = setTimeout(() => void live.start(current), FOLLOW_MS);
    return () => clearTimeout(timer);
  });

  // A replay is over once the user looks elsewhere.
  $effect(() => void (run.stage !== 'preview' && (run.replaying = null)));

  $effect(() => {
    if (run.replaying || run.stage !== 'preview' || (run.received && run.source !== 'recording')) return;
    untrack(() => void (tried === null && live.start(current)));
  });

  onMount(() => live.show());
</script>

<svelte:window onkeydown={({ key }) => key === 'Escape' && size === 'window' && toggle('window')} />

{#snippet tool(label: string, Icon: typeof Power, onclick: () => unknown, isPressed?: boolean)}
  <button type="button" class="icon-button" aria-label={label} title={label} aria-pressed={isPressed} {onclick}>
    <Icon />
  </button>
{/snippet}

{#snippet tools()}
  {@render tool('Restart the app', Power, () => live.restart(current))}
  {@render tool('Clear the app’s data', Eraser, clearData)}
  {@render tool('Phone size', Smartphone, () => toggle('phone'), size === 'phone')}
  {@render tool('Full window', size === 'window' ? Minimize : Maximize, () => toggle('window'), size === 'window')}
{/snippet}

{#if run.replaying}
  {const { path } = $derived(run.replaying)}
  {#key run.replaying}
    {#await import('./JourneyReplay.svelte') then { default: JourneyReplay }}
      <JourneyReplay {path} />
    {:catch cause}
      <Failure title="The replay could not be loaded" error={cause} />
    {/await}
  {/key}
{/if}
<div class={['preview', shown && size]} aria-busy={isStarting} hidden={run.replaying !== null}>
  {#if shown}
    {#if crash}
      <div class="banner note bad row" role="alert">
        <p class="grow">{crash}</p>
        <button class="button" onclick={() => live.restart(current)}>Restart</button>
      </div>
    {:else if error || failure}
      <div class="banner note bad row" role="alert">
        <p class="grow">
          <span class="message">{error?.message ?? failure}</span>
          {#if error?.path}
            {const { path, line } = $derived(error)}
            <button class="link" onclick={() => ((live.size = 'pane'), run.open(path ?? '', line))}>
              {path}:{line}
            </button>
          {/if}
          {#if failure}This is the last version that ran.{/if}
        </p>
        {#if error}<FixButton finding={findingOf(error)} />{/if}
      </div>
    {/if}
    {#if live.notKept}
      <div class="banner note warn row wrap" role="status">
        <p class="grow">{live.notKept.message}</p>
        {#if live.notKept.isClash}
          <button class="button" onclick={() => toasts.showIfFails(() => live.keepOwnData())}>Keep this tab’s</button>
          <button class="button" onclick={() => toasts.showIfFails(() => live.takeOtherData(current))}>
            Use the other tab’s
          </button>
        {/if}
      </div>
    {/if}
    {#if 'url' in shown.site}
      {#key live.reloads}<HostedPage url={shown.site.url}>{@render tools()}</HostedPage>{/key}
    {:else}
      <SandboxedPage site={shown.site} problems={shown.problems}>{@render tools()}</SandboxedPage>
    {/if}
    <!-- Below the page, which would otherwise jump when the playback ends. -->
    {#if run.source === 'recording' && run.timeline.cursor !== null}
      <p class="banner note" role="status">
        This is the recording’s finished app, not the app as it was at this moment of the timeline.
      </p>
    {/if}
    <details open={crash !== '' || error?.kind === 'server'}>
      <summary class="clipped">
        Log of {shown.site.name}
        <span class="muted">{isStarting ? 'Updating…' : logged.trimEnd().split('\n').at(-1)}</span>
      </summary>
      <div class="log"><pre data-testid="preview-log">{logged}</pre></div>
    </details>
  {:else if isStarting}
    <Waiting text="Starting the app…" />
  {:else if tried && !failure}
    <div class="empty"><p>This project has no web app or HTML page to show. Use the console to run a script.</p></div>
  {:else}
    <div class="empty">
      {#if failure}
        <pre class="note bad" role="alert">{logged.slice(-MAX_LOG_IN_FAILURE)}{failure}</pre>
      {:else}
        <p>
          This runs the {run.source}’s code {run.allowsNetwork ? 'with network access' : 'in the sandbox'}. Type no real
          password into it. {live.outlastsReload ? '' : 'What the app stores lasts until you reload the page.'}
        </p>
      {/if}
      <p class="row wrap">
        <button class="button primary" onclick={() => live.restart(current)}>Start the preview</button>
        {#if failure}<button class="button" onclick={clearData}>Start with no data</button>{/if}
        {#if failure && error}<FixButton finding={findingOf(error)} />{/if}
      </p>
    </div>
  {/if}
</div>

<style>
  .preview:not([hidden]) {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
    background: var(--surface);
  }

  .window {
    position: fixed;
    inset: 0;
    z-index: 20;
  }

  .preview :global(.viewport) {
    display: flex;
    flex: 1;
    min-height: 0;
    overflow: auto;
    background: var(--page);
  }

  .preview :global(iframe) {
    flex: none;
    width: 100%;
    margin: 0 auto;
    border: 0;
    background: white;
  }

  .phone :global(iframe) {
    width: 390px;
    box-shadow: 0 0 0 1px var(--line);
  }

  [aria-pressed='true'] {
    color: var(--accent);
  }

  .message {
    display: -webkit-box;
    overflow: hidden;
    overflow-wrap: anywhere;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    line-clamp: 2;
  }

  details {
    border-top: 1px solid var(--line);
    font-size: 12px;
  }

  summary,
  .log {
    padding: 4px 14px;
  }

  /* Reversed, so that it stays scrolled to its end. */
  .log {
    display: flex;
    flex-direction: column-reverse;
    max-height: 180px;
    overflow: auto;
  }

  .empty pre {
    text-align: left;
  }
</style>
