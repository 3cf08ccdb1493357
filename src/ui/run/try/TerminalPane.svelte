<script lang="ts">
  import { FitAddon } from '@xterm/addon-fit';
  import { Terminal } from '@xterm/xterm';
  import '@xterm/xterm/css/xterm.css';
  import { onMount } from 'svelte';
  import { readProject, type FileTree } from '../../../run/contents.ts';
  import { messageOf } from '../../../util/message-of.ts';
  import type { Shell } from '../../../runtimes/node/webcontainer/webcontainer-executor.ts';
  import { runtimes } from '../../app/engine.ts';
  import { getRun } from '../run-view.svelte.ts';

  const run = getRun();
  const terminal = new Terminal({
    fontFamily: getComputedStyle(document.documentElement).getPropertyValue('--mono'),
    fontSize: 12,
    lineHeight: 1.2,
    // The colours repeat the dark theme's --page and --text: programs choose theirs for a dark ground.
    theme: { background: '#14161b', foreground: '#e3e6ec' },
  });
  let element: HTMLElement;
  let shell: Shell | null = null;
  let copied = $state.raw<FileTree | null>(null);
  let trouble = $state('');
  let isStarting = $state(true);
  let starts = 0;

  function stop(): void {
    starts++;
    shell?.close();
    shell = null;
  }

  async function start(): Promise<void> {
    stop();
    const own = starts;
    [copied, trouble, isStarting] = [run.state.files, '', true];
    terminal.reset();
    try {
      const files = await readProject(run.state.files, run.session.journal.read);
      const executor = await runtimes.containers.executor();
      if (!executor) return;
      const opened = await executor.openShell(files, { cols: terminal.cols, rows: terminal.rows }, (text) => {
        if (own === starts) terminal.write(text);
      });
      if (own !== starts) return opened.close();
      [shell, isStarting] = [opened, false];
      await opened.exited;
      if (own === starts) [shell, trouble] = [null, 'The shell has ended.'];
    } catch (error) {
      if (own === starts) [trouble, isStarting] = [messageOf(error), false];
    }
  }

  onMount(() => {
    const fit = new FitAddon();
    terminal.loadAddon(fit);
    terminal.open(element);
    terminal.onData((text) => shell?.write(text));
    terminal.onResize((size) => shell?.resize(size));
    // Tab belongs to the shell, so this is the keyboard's way out.
    terminal.attachCustomKeyEventHandler(({ key, shiftKey }) => !(key === 'Tab' && shiftKey));
    const resizes = new ResizeObserver(() => element.clientWidth > 0 && fit.fit());
    resizes.observe(element);
    void start();
    return () => {
      stop();
      resizes.disconnect();
      terminal.dispose();
    };
  });

  const isStale = $derived(copied !== null && copied !== run.state.files);
</script>

<div class={['banner note row', (trouble || isStale) && 'warn']}>
  <p class="grow" role="status">
    {#if trouble}{trouble}
    {:else if isStarting}Installing the packages and starting a shell…
    {:else if isStale}The files have changed since this shell started.
    {:else}This shell works on a copy. Changes are not kept.{/if}
  </p>
  <button class="button" onclick={start}>Restart</button>
</div>
<div class="ground"><div bind:this={element} data-testid="terminal"></div></div>

<style>
  .ground {
    flex: 1;
    min-height: 0;
    padding: 8px 0 8px 14px;
    overflow: hidden;
    background: #14161b;
  }

  .ground > div {
    height: 100%;
  }

  .ground :global(.xterm-viewport) {
    background: none;
  }
</style>
