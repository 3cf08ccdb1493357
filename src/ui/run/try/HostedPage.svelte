<!-- A server in WebContainers. Its pages are on another origin, so their address and history cannot be read. -->
<script lang="ts">
  import RotateCw from '@lucide/svelte/icons/rotate-cw';

  const { url }: { url: string } = $props();
  let typed = $state('/');
  let visit = $state.raw({ path: '/' });

  function go(event: SubmitEvent): void {
    event.preventDefault();
    visit = { path: (typed = `/${typed.trim().replace(/^\/+/, '')}`) };
  }
</script>

<form class="pane-bar row" onsubmit={go}>
  <button class="icon-button" aria-label="Load the address"><RotateCw /></button>
  <input class="input" aria-label="Address" spellcheck="false" bind:value={typed} />
</form>
{#key visit}
  <iframe
    title="Preview"
    src={new URL(url).origin + visit.path}
    sandbox="allow-scripts allow-same-origin allow-forms allow-modals"
  ></iframe>
{/key}

<style>
  form.pane-bar.row {
    padding-left: 6px;
    border-bottom: 1px solid var(--line);
  }

  input.input {
    min-height: 24px;
    padding-block: 1px;
    font: 12px var(--mono);
  }

  iframe {
    flex: 1;
    width: 100%;
    min-height: 0;
    border: 0;
    background: white;
  }
</style>
