<!-- The middle of the Run screen: the project's code, or the project at work. -->
<script lang="ts">
  import { Tabs } from 'bits-ui';
  import type { Component } from 'svelte';
  import { SvelteSet } from 'svelte/reactivity';
  import { isCode, isJudge } from '../../run/settings.ts';
  import { containerUse } from '../app/container-use.svelte.ts';
  import Failure from '../parts/Failure.svelte';
  import EditorPane from './editor/EditorPane.svelte';
  import { getRun } from './run-view.svelte.ts';

  const LAZY: Record<string, () => Promise<{ default: Component }>> = {
    preview: () => import('./try/PreviewPane.svelte'),
    console: () => import('./try/ConsolePane.svelte'),
    terminal: () => import('./try/TerminalPane.svelte'),
    book: () => import('./book/ReadingPane.svelte'),
    evaluation: () => import('./evaluation/EvaluationPane.svelte'),
    charts: () => import('./evaluation/ChartsPane.svelte'),
  };

  const run = getRun();
  const { domain } = $derived(run.runtimeChoice);
  // Once opened they stay mounted, so that a look at the code does not log the user out of their app.
  const opened = new SvelteSet<string>();
  $effect(() => void opened.add(run.stage));

  const hasContainer = $derived(containerUse.isExpected(run.runtimeChoice));
  $effect(() => {
    if (hasContainer) return;
    opened.delete('terminal');
    if (run.stage === 'terminal') run.stage = 'code';
  });
</script>

<Tabs.Root bind:value={run.stage} class="pane tabs">
  <Tabs.List class="pane-bar row" aria-label="Project">
    <Tabs.Trigger value="code">{isCode(domain) ? 'Code' : 'Editor'}</Tabs.Trigger>
    {#if domain === 'book'}
      <Tabs.Trigger value="book">Read</Tabs.Trigger>
    {:else if !isJudge(run.latest.settings)}
      <Tabs.Trigger value="preview">Preview</Tabs.Trigger>
    {/if}
    {#if isCode(domain)}<Tabs.Trigger value="console">Console</Tabs.Trigger>{/if}
    {#if hasContainer}<Tabs.Trigger value="terminal">Terminal</Tabs.Trigger>{/if}
    <Tabs.Trigger value="evaluation">Evaluation</Tabs.Trigger>
    <Tabs.Trigger value="charts">Charts</Tabs.Trigger>
    {#if domain === 'node'}
      <small class="clipped" title="Where this project’s code runs" data-testid="runtime">
        {hasContainer ? 'WebContainers' : 'Embedded Node'}
      </small>
    {/if}
  </Tabs.List>
  <Tabs.Content value="code" class="pane-body" tabindex={-1}><EditorPane /></Tabs.Content>
  {#each Object.entries(LAZY) as [value, load] (value)}
    <Tabs.Content {value} class="pane-body">
      {#if opened.has(value)}
        {#await load() then { default: Pane }}<Pane />{:catch error}<Failure
            title="This could not be loaded"
            {error}
          />{/await}
      {/if}
    </Tabs.Content>
  {/each}
</Tabs.Root>

<style>
  small {
    align-self: center;
    margin: 0 8px 0 auto;
    padding: 1px 9px;
    border-radius: 99px;
    background: var(--raised);
  }
</style>
