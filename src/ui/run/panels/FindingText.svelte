<script lang="ts">
  import type { Finding } from '../../../run/findings.ts';
  import { numberOf } from '../../../run/state.ts';
  import { getRun } from '../run-view.svelte.ts';

  const { finding }: { finding: Finding } = $props();
  const run = getRun();
  const { message, path, line, instruction } = $derived(finding);
  const [sentence, ...more] = $derived(message.split('\n'));
  const hasChanges = $derived(run.state.program.some(({ id, before }) => id === instruction && before));
</script>

<p>{sentence}</p>
{#if more.length > 0}
  <pre>{#each more as text, index (index)}<span class={{ bad: text.startsWith('- '), good: text.startsWith('+ ') }}
        >{text}</span
      >{/each}</pre>
{/if}
<p class="places">
  {#if path !== undefined && run.state.files.has(path)}
    <button class="link" onclick={() => run.open(path, line ?? 1)}><code>{path}{line ? `:${line}` : ''}</code></button>
  {/if}
  {#if instruction !== undefined && hasChanges}
    <button class="link" onclick={() => run.compare(instruction, path ?? finding.subject?.split('::', 1)[0])}>
      Changes in step {numberOf(run.state, instruction)}
    </button>
  {/if}
</p>

<style>
  pre {
    margin: 4px 0;
    padding: 4px 8px;
    border: 1px solid var(--line);
    border-radius: 4px;
    font: 12px var(--mono);
    white-space: pre-wrap;
  }
  pre span {
    display: block;
  }
  .places {
    display: flex;
    flex-wrap: wrap;
    gap: 2px 12px;
    font-size: 12px;
  }
  button {
    text-align: left;
  }
</style>
