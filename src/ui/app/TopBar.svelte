<script lang="ts">
  import { formatBytes } from '../parts/format.ts';
  import { containerUse } from './container-use.svelte.ts';
  import { loadStores } from './lazy.ts';
  import { loading } from './loading.svelte.ts';
  import { offline } from './offline.svelte.ts';
  import { router } from './router.svelte.ts';
  import { toasts } from './toasts.svelte.ts';

  const LINKS = [
    { href: '#/', text: 'New build', screens: ['start'] },
    { href: '#/runs', text: 'Runs', screens: ['runs', 'run'] },
    { href: '#/libraries', text: 'Lab', screens: ['lab'] },
    { href: '#/settings', text: 'Settings', screens: ['settings'] },
  ];

  const starting = $derived(containerUse.status.state === 'starting' ? 'WebContainers' : loading.starting);
  const installing = $derived(containerUse.status.state === 'installing' ? 'packages with npm' : loading.installing);

  async function update(): Promise<void> {
    const running = await (await loadStores()).tabs.running();
    await offline.applyUpdate(running.size > 0);
  }
</script>

<header class="row">
  <a class="brand row" href="#/" aria-label="Tabwright">
    <img src="./icon.svg" alt="" width="20" height="20" /> <span>Tabwright</span>
  </a>
  <nav class="row" aria-label="Main">
    {#each LINKS as { href, text, screens } (href)}
      <a {href} aria-current={screens.includes(router.route.screen) ? 'page' : undefined}>{text}</a>
    {/each}
  </nav>
  <div class="loading row grow muted">
    {#if installing}
      <span class="clipped">Installing {installing}</span>
      <progress aria-label="Installing packages"></progress>
    {:else if loading.download}
      {const { what, loaded, total } = $derived(loading.download)}
      <span class="clipped">Downloading {what}, {formatBytes(loaded)} of {formatBytes(total)}</span>
      <progress aria-label="Downloading {what}" value={loaded} max={total}></progress>
    {:else if starting || loading.isLoadingEditor}
      {const text = $derived(loading.isLoadingEditor ? 'Loading the editor' : `Starting ${starting}`)}
      <span class="clipped">{text}</span>
      <progress aria-label={text}></progress>
    {:else if offline.copy?.isSaving && router.route.screen !== 'settings'}
      <span class="clipped">Saving for offline use</span>
      <progress aria-label="Saving for offline use" value={offline.copy.savedBytes} max={offline.copy.totalBytes}
      ></progress>
    {/if}
    {#if offline.update}<button class="link clipped" onclick={() => toasts.showIfFails(update)}>
        Update to the new version
      </button>{/if}
  </div>
</header>

<style>
  header {
    flex: none;
    gap: 18px;
    height: 42px;
    padding: 0 14px;
    border-bottom: 1px solid var(--line);
    background: var(--surface);
  }

  a {
    text-decoration: none;
    white-space: nowrap;
  }

  .brand {
    color: var(--text);
    font-size: 14px;
    font-weight: 600;
  }

  nav {
    gap: 2px;
  }

  nav a {
    padding: 4px 10px;
    border-radius: var(--radius);
    color: var(--muted);
    font-weight: 500;
  }

  nav a:is(:hover, [aria-current]) {
    background: var(--raised);
    color: var(--text);
  }

  .loading {
    justify-content: end;
    overflow: hidden;
    font-size: 12px;
    font-variant-numeric: tabular-nums;
  }

  progress {
    width: 90px;
  }

  @media (width < 560px) {
    header {
      gap: 4px;
      padding-right: 0;
    }

    nav {
      gap: 0;
      overflow-x: auto;
      scrollbar-width: none;
    }

    nav a {
      padding-inline: 5px;
      font-size: 12px;
    }

    .brand span {
      display: none;
    }
  }
</style>
