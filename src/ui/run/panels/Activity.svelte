<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import Eye from '@lucide/svelte/icons/eye';
  import FlaskConical from '@lucide/svelte/icons/flask-conical';
  import MessageSquare from '@lucide/svelte/icons/message-square';
  import Pencil from '@lucide/svelte/icons/pencil';
  import RotateCcw from '@lucide/svelte/icons/rotate-ccw';
  import Terminal from '@lucide/svelte/icons/terminal';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import User from '@lucide/svelte/icons/user';
  import { SvelteSet } from 'svelte/reactivity';
  import { VList, type VListHandle } from 'virtua/svelte';
  import { getRun } from '../run-view.svelte.ts';
  import LiveStep from './LiveStep.svelte';

  const NEAR_END_PX = 40;
  const ICONS = {
    said: MessageSquare,
    read: Eye,
    write: Pencil,
    run: Terminal,
    check: FlaskConical,
    done: Check,
    restart: RotateCcw,
    alert: TriangleAlert,
    user: User,
  };

  const run = getRun();
  const opened = new SvelteSet<number>();
  let list = $state<VListHandle>();
  let isAtEnd = true;
  let lastOffset = 0;

  // Only scrolling up lets go of the end; new rows and our own scrolling do not.
  function onscroll(offset: number): void {
    const gap = list ? list.getScrollSize() - offset - list.getViewportSize() : 0;
    isAtEnd = gap < NEAR_END_PX || (isAtEnd && offset >= lastOffset);
    lastOffset = offset;
  }

  $effect(() => {
    const last = run.activity.length - 1;
    if (isAtEnd && last >= 0) list?.scrollToIndex(last, { align: 'end' });
  });
</script>

{#if run.activity.length === 0}
  <div class="empty"><p>All that the model does is listed here.</p></div>
{:else}
  <VList bind:this={list} class="pane-body" data={run.activity} getKey={(item) => item.at} {onscroll}>
    {#snippet children({ at, kind, title, tone, detail })}
      {#if kind === 'heading'}
        <h3 class="caption">{title}</h3>
      {:else}
        {const Icon = $derived(ICONS[kind])}
        {#if detail}
          <button
            class="entry row {tone}"
            aria-expanded={opened.has(at)}
            onclick={() => opened.delete(at) || opened.add(at)}
          >
            <Icon class={tone ?? 'muted'} /><span class="grow">{title}</span>
          </button>
          {#if opened.has(at)}<pre class="detail">{detail}</pre>{/if}
        {:else}
          <p class="entry row {tone}"><Icon class={tone ?? 'muted'} /><span class="grow">{title}</span></p>
        {/if}
      {/if}
    {/snippet}
  </VList>
{/if}
{#if run.live}<LiveStep live={run.live} />{/if}

<style>
  h3 {
    padding: 14px 12px 4px;
  }
</style>
