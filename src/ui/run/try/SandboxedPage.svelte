<!-- An app that runs in the sandbox, in a small browser of our own. -->
<script lang="ts">
  import ArrowLeft from '@lucide/svelte/icons/arrow-left';
  import { untrack, type Snippet } from 'svelte';
  import type { Site } from '../../../run/site.ts';
  import type { Attachment } from '../../../runtimes/preview/attachment.ts';
  import script from '../../../runtimes/preview/guest/document.ts?bundle';
  import { Preview } from '../../../runtimes/preview/preview.ts';
  import type { Problems } from '../../../runtimes/preview/problems.ts';
  import { download } from '../../parts/download.ts';
  import { getRun } from '../run-view.svelte.ts';
  import AddressBar from './AddressBar.svelte';
  import { previewOf } from './live-preview.svelte.ts';

  /** How long a browser takes a click to last. */
  const CLICK_MS = 5000;

  const { site, problems, children }: { site: Site; problems: Problems; children: Snippet } = $props();
  const live = previewOf(getRun());

  let frame = $state.raw<HTMLIFrameElement>();
  let host = $state.raw<Window | null>(null);
  let preview = $state.raw<Preview | null>(null);
  let address = $state('');
  let canGoBack = $state(false);
  let offered = $state.raw<Attachment | null>(null);
  let savedAt = -Infinity;

  function save({ name, body }: Attachment): void {
    download(name, body);
    [offered, savedAt] = [null, performance.now()];
  }

  /** A click in the preview saves one file. Any other waits to be asked for, since the app's code is unvetted. */
  function onAttachment(attachment: Attachment): void {
    const { activeElement } = document;
    const isInPreview = activeElement === frame || activeElement?.closest('[data-address-bar]');
    if (navigator.userActivation.isActive && isInPreview && performance.now() - savedAt > CLICK_MS) save(attachment);
    else offered = attachment;
  }

  $effect(() => {
    if (!host) return;
    const opened = new Preview(host, {
      site,
      problems,
      script,
      profile: live.profile,
      log: live.log,
      onProblem: live.report,
      onAttachment,
      onStop: (message) => (live.crash = message),
      onAddress: (url, hasHistory) => ([address, canGoBack] = [url, hasHistory]),
    });
    untrack(() => (preview = opened).go(opened.url, true));
    return () => opened.close();
  });
</script>

{#if offered}
  {const attachment = $derived(offered)}
  <div class="banner note row" role="status">
    <p class="grow clipped">The app sent {attachment.name}.</p>
    <button class="button" onclick={() => save(attachment)}>Download</button>
    <button class="button" onclick={() => (offered = null)}>Dismiss</button>
  </div>
{/if}
<AddressBar bind:address ongo={() => preview?.go(address)} {children}>
  {#snippet before()}
    <button type="button" class="icon-button" aria-label="Back" disabled={!canGoBack} onclick={() => preview?.back()}>
      <ArrowLeft />
    </button>
  {/snippet}
</AddressBar>
<div class="viewport">
  <iframe title="Preview" src="preview.html" bind:this={frame} onload={() => (host = frame?.contentWindow ?? null)}
  ></iframe>
</div>
