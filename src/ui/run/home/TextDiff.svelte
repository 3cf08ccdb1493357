<!-- How the folder's file differs from the run's. Null stands for no file. -->
<script lang="ts">
  import { structuredPatch } from 'diff';
  import { isBinary } from '../../../run/binary.ts';
  import { plainTextOf } from '../../../util/text-of.ts';

  const MAX_LINES = 1000;
  const { here, there }: { here: string | null; there: string | null } = $props();

  const lines = $derived.by(() => {
    const [before = '', after = ''] = [here, there].map((text) => plainTextOf(text ?? ''));
    if (isBinary(before) || isBinary(after)) return null;
    const patch = structuredPatch('', '', before, after, '', '', { context: 2, maxEditLength: MAX_LINES });
    return patch?.hunks.flatMap(({ newStart, lines: own }) => [
      `Line ${newStart}`,
      ...own.filter((line) => !line.startsWith('\\')),
    ]);
  });
  const toneOf = (line: string): string => (line.startsWith('+') ? 'good' : line.startsWith('-') ? 'bad' : 'muted');
</script>

<small>
  {here === null ? 'The run has no such file.' : there === null ? 'The folder has no such file.' : ''}
  {lines
    ? 'Lines with − are only here, and lines with + only in the folder.'
    : 'The two cannot be compared line by line.'}
</small>
{#if lines}
  <div>
    {#each lines.slice(0, MAX_LINES) as line, at (at)}<pre class={toneOf(line)}>{line}</pre>{/each}
    {#if lines.length > MAX_LINES}<small>There are {lines.length - MAX_LINES} more lines.</small>{/if}
  </div>
{/if}

<style>
  div {
    padding: 8px;
    border-radius: var(--radius);
    background: var(--page);
  }
</style>
