<!-- A server in WebContainers. Its pages are on another origin, so their address and history cannot be read. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import AddressBar from './AddressBar.svelte';

  const { url, children }: { url: string; children: Snippet } = $props();
  let typed = $state('/');
  let visit = $state.raw({ path: '/' });

  function go(): void {
    visit = { path: (typed = `/${typed.trim().replace(/^\/+/, '')}`) };
  }
</script>

<AddressBar bind:address={typed} ongo={go} {children} />
<div class="viewport">
  {#key visit}
    <iframe
      title="Preview"
      src={new URL(url).origin + visit.path}
      sandbox="allow-scripts allow-same-origin allow-forms allow-modals allow-downloads"
    ></iframe>
  {/key}
</div>
