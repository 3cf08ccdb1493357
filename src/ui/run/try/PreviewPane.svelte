<script lang="ts">
  import ArrowLeft from '@lucide/svelte/icons/arrow-left';
  import Power from '@lucide/svelte/icons/power';
  import { onMount, untrack } from 'svelte';
  import { readProject, type FileTree } from '../../../run/contents.ts';
  import { messageOf } from '../../../util/message-of.ts';
  import type { Attachment } from '../../../runtimes/preview/attachment.ts';
  import { Preview } from '../../../runtimes/preview/preview.ts';
  import type { HostedSite, Site } from '../../../run/site.ts';
  import { staticSite } from '../../../runtimes/preview/static-site.ts';
  import { containerUse } from '../../app/container-use.svelte.ts';
  import { loadEngine } from '../../app/lazy.ts';
  import { download } from '../../parts/download.ts';
  import Waiting from '../../parts/Waiting.svelte';
  import { getRun } from '../run-view.svelte.ts';
  import AddressBar from './AddressBar.svelte';
  import HostedPage from './HostedPage.svelte';

  const MAX_LOG_LENGTH = 20_000;
  /** What an app printed before it failed to start often says why. */
  const MAX_LOG_IN_FAILURE = 2000;
  /** How long a browser takes a click to last. */
  const CLICK_MS = 5000;

  const run = getRun();
  // A recording is mostly opened in mid-play, when its app is half written.
  const current = $derived((run.source === 'recording' ? run.latest : run.state).files);
  let site = $state.raw<Site | HostedSite | null>(null);
  let preview = $state.raw<Preview | null>(null);
  let served = $state.raw<FileTree | null>(null);
  let status = $state<'idle' | 'starting' | 'none' | { failure: string }>('idle');
  let address = $state('');
  let canGoBack = $state(false);
  let logged = $state('');
  const hasRaised = $derived(logged.includes('Traceback (most recent call last)'));
  let crash = $state('');
  let offered = $state.raw<Attachment | null>(null);
  let savedAt = -Infinity;
  let starts = 0;

  const log = (text: string): void => void (logged = (logged + text).slice(-MAX_LOG_LENGTH));

  function stop(): void {
    starts++;
    preview?.close();
    site?.close();
    site = preview = null;
  }

  async function start(): Promise<void> {
    stop();
    const own = starts;
    // The address that crashed the app would crash it again.
    if (crash) address = '';
    [status, served, logged, crash] = ['starting', current, '', ''];
    try {
      const files = await readProject(current, run.session.journal.read);
      const runtime = await (await loadEngine()).runtimes.get(run.runtimeChoice);
      const opened = (await runtime.serve(files, log)) ?? staticSite(files);
      if (own !== starts) opened?.close();
      else [site, status] = [opened, opened ? 'idle' : 'none'];
      if (opened && 'exited' in opened)
        void Promise.allSettled([opened.exited]).then(() => own === starts && (crash = 'The app has stopped.'));
      else void opened?.stopped?.then((reason) => own === starts && (crash = reason));
    } catch (error) {
      if (own === starts) status = { failure: messageOf(error) };
    }
  }

  function save({ name, body }: Attachment): void {
    download(name, body);
    [offered, savedAt] = [null, performance.now()];
  }

  /** A click in the preview saves one file. Any other waits to be asked for, since the app's code is unvetted. */
  function receive(attachment: Attachment, frame: HTMLIFrameElement): void {
    const isInPreview =
      frame.parentElement?.querySelector('form')?.contains(document.activeElement) || document.activeElement === frame;
    const isAskedFor = navigator.userActivation.isActive && isInPreview && performance.now() - savedAt > CLICK_MS;
    if (isAskedFor) save(attachment);
    else offered = attachment;
  }

  function attach({ currentTarget }: Event): void {
    const frame = currentTarget as HTMLIFrameElement;
    const host = frame.contentWindow;
    if (!host || !site || 'url' in site || preview) return;
    preview = new Preview(host, site, {
      log,
      onAttachment: (attachment) => receive(attachment, frame),
      onStop: (message) => (crash = message),
      onAddress: (url, hasHistory) => ([address, canGoBack] = [url, hasHistory]),
    });
    preview.go(address || site.start);
  }

  // A server in WebContainers moves to the embedded runtime when they crash, or the user takes the network away.
  $effect(() => {
    if (site && 'url' in site && !containerUse.isExpected(run.runtimeChoice)) void untrack(start);
  });

  onMount(() => {
    if (!run.received || run.source === 'recording') void start();
    return stop;
  });
</script>

{#snippet restart()}
  <button type="button" class="icon-button" aria-label="Restart the app" title="Restart the app" onclick={start}>
    <Power />
  </button>
{/snippet}

{#if crash}
  <div class="banner note bad row" role="alert">
    <p class="grow">{crash}</p>
    <button class="button" onclick={start}>Restart</button>
  </div>
{:else if served && served !== current}
  <div class="banner note warn row">
    <p class="grow">The files have changed since this preview started.</p>
    <button class="button" onclick={start}>Restart</button>
  </div>
{/if}
{#if offered}
  {const attachment = $derived(offered)}
  <div class="banner note row" role="status">
    <p class="grow clipped">The app sent {attachment.name}.</p>
    <button class="button" onclick={() => save(attachment)}>Download</button>
    <button class="button" onclick={() => (offered = null)}>Dismiss</button>
  </div>
{/if}
{#if site}
  {#if 'url' in site}<HostedPage url={site.url}>{@render restart()}</HostedPage>{:else}
    <AddressBar bind:address ongo={() => preview?.go(address)}>
      <button type="button" class="icon-button" aria-label="Back" disabled={!canGoBack} onclick={() => preview?.back()}>
        <ArrowLeft />
      </button>
      {@render restart()}
    </AddressBar>
    <iframe title="Preview" src="preview.html" onload={attach}></iframe>
  {/if}
  <details open={crash !== '' || hasRaised}>
    <summary class="clipped">
      Log of {site.name} <span class="muted">{logged.trimEnd().split('\n').at(-1)}</span>
    </summary>
    <div class="log"><pre data-testid="preview-log">{logged}</pre></div>
  </details>
{:else if status === 'starting'}
  <Waiting text="Starting the app…" />
{:else if status === 'none'}
  <div class="empty"><p>This project has no web app or HTML page to show. Use the console to run a script.</p></div>
{:else}
  <div class="empty">
    {#if status === 'idle'}
      <p>
        This runs the {run.source}’s code {run.allowsNetwork ? 'with network access' : 'in the sandbox'}. Type no real
        password into it.
      </p>
    {:else}
      <pre class="note bad" role="alert">{logged.slice(-MAX_LOG_IN_FAILURE)}{status.failure}</pre>
    {/if}
    <button class="button primary" onclick={start}>Start the preview</button>
  </div>
{/if}

<style>
  iframe {
    flex: 1;
    width: 100%;
    min-height: 0;
    border: 0;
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
