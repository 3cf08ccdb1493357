<!-- The middle of the Run screen: the project's code, or the project at work. -->
<script lang="ts">
  import { Tabs } from 'bits-ui';
  import { untrack, type Component } from 'svelte';
  import { SvelteSet } from 'svelte/reactivity';
  import type { PaneProps } from '../../kinds/kind.ts';
  import { isJudge } from '../../experiments/evaluation/judge.ts';
  import { containerUse } from '../app/container-use.svelte.ts';
  import Failure from '../parts/Failure.svelte';
  import EditorPane from './editor/EditorPane.svelte';
  import KindPane from './KindPane.svelte';
  import { opensOnRequirements, getRun } from './run-view.svelte.ts';

  const LAZY: Record<string, () => Promise<{ default: Component }>> = {
    requirements: () => import('./requirements/RequirementsPane.svelte'),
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

  // A plan to review and the end of a run bring up its requirements, and more work the code, unless the user is busy with something else.
  const hasEnded = $derived(opensOnRequirements(run.state));
  const isBuilding = $derived(run.isRunning && run.streaming.size > 0);
  let isOurChoice = run.stage === 'requirements';
  let hadEnded = untrack(() => hasEnded);
  $effect(() => {
    const [ended, builds] = [hasEnded, isBuilding];
    untrack(() => {
      const isFollowing = run.stage === 'code' && !run.picked && run.comparing === null;
      if (ended && !hadEnded && isFollowing) [run.stage, isOurChoice] = ['requirements', true];
      else if (builds && isOurChoice && run.stage === 'requirements') [run.stage, isOurChoice] = ['code', false];
    });
    hadEnded = ended;
  });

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
    {#if toolchain && run.latest.isChecked}<Tabs.Trigger value="requirements">Requirements</Tabs.Trigger>{/if}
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
