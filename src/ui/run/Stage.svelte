<!-- The middle of the Run screen: the project's code, or the project at work. -->
<script lang="ts">
  import { Tabs } from 'bits-ui';
  import type { Component } from 'svelte';
  import { SvelteSet } from 'svelte/reactivity';
  import type { PaneProps } from '../../kinds/kind.ts';
  import { isJudge } from '../../experiments/evaluation/judge.ts';
  import { containerUse } from '../app/container-use.svelte.ts';
  import Failure from '../parts/Failure.svelte';
  import EditorPane from './editor/EditorPane.svelte';
  import KindPane from './KindPane.svelte';
  import { getRun } from './run-view.svelte.ts';

  const LAZY: Record<string, () => Promise<{ default: Component }>> = {
    preview: () => import('./try/PreviewPane.svelte'),
    console: () => import('./try/ConsolePane.svelte'),
    terminal: () => import('./try/TerminalPane.svelte'),
    evaluation: () => import('./evaluation/EvaluationPane.svelte'),
    charts: () => import('./evaluation/ChartsPane.svelte'),
  };
  const OF_KINDS = import.meta.glob<{ default: Component<PaneProps> }>('../../kinds/*/panes/*.svelte');

  const run = getRun();
  const { toolchain, hasPreview } = run.kind;
  const ownPanes = Object.entries(OF_KINDS).flatMap(([path, load]) => {
    const [kind, , file = ''] = path.split('/').slice(-3);
    return kind === run.kind.name ? { title: file.replace('.svelte', ''), load } : [];
  });
  // Once opened they stay mounted, so that a look at the code does not log the user out of their app.
  const opened = new SvelteSet<string>();
  $effect(() => void opened.add(run.stage));

  let element = $state<HTMLElement | null>(null);
  const earlierCalls = run.stageCalls;
  $effect(() => {
    if (run.stageCalls > earlierCalls) element?.scrollIntoView({ block: 'nearest' });
  });

  const hasContainer = $derived(containerUse.isExpected(run.runtimeChoice));
  $effect(() => {
    if (hasContainer) return;
    opened.delete('terminal');
    if (run.stage === 'terminal') run.stage = 'code';
  });
</script>

{#snippet failure(error: unknown)}<Failure title="This could not be loaded" {error} />{/snippet}

<Tabs.Root bind:value={run.stage} bind:ref={element} class="pane tabs">
  <Tabs.List class="pane-bar row" aria-label="Project">
    <Tabs.Trigger value="code">{toolchain ? 'Code' : 'Editor'}</Tabs.Trigger>
    {#each ownPanes as { title } (title)}<Tabs.Trigger value={title}>{title}</Tabs.Trigger>{/each}
    {#if hasPreview && !isJudge(run.latest.settings)}
      <Tabs.Trigger value="preview">Preview</Tabs.Trigger>
    {/if}
    {#if toolchain}<Tabs.Trigger value="console">Console</Tabs.Trigger>{/if}
    {#if hasContainer}<Tabs.Trigger value="terminal">Terminal</Tabs.Trigger>{/if}
    <Tabs.Trigger value="evaluation">Evaluation</Tabs.Trigger>
    <Tabs.Trigger value="charts">Charts</Tabs.Trigger>
    {#if toolchain?.mayUseContainers}
      <small class="clipped" title="Where this project’s code runs" data-testid="runtime">
        {hasContainer ? 'WebContainers' : 'Embedded Node'}
      </small>
    {/if}
  </Tabs.List>
  <Tabs.Content value="code" class="pane-body" tabindex={-1}><EditorPane /></Tabs.Content>
  {#each Object.entries(LAZY) as [value, load] (value)}
    <Tabs.Content {value} class="pane-body">
      {#if opened.has(value)}
        {#await load() then { default: Pane }}<Pane />{:catch error}{@render failure(error)}{/await}
      {/if}
    </Tabs.Content>
  {/each}
  {#each ownPanes as { title, load } (title)}
    <Tabs.Content value={title} class="pane-body">
      {#if opened.has(title)}
        {#await load() then { default: Pane }}<KindPane {Pane} />{:catch error}{@render failure(error)}{/await}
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
