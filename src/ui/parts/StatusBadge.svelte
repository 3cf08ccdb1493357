<script lang="ts">
  import type { RunSummary } from '../../run/report.ts';

  interface Props {
    summary: RunSummary;
    isRunning: boolean;
    /** Someone else's word for it, which gets no colour. */
    isClaim: boolean;
    source?: 'sender' | 'recording';
  }
  const { summary, isRunning, isClaim, source = 'sender' }: Props = $props();

  const LOOKS = {
    running: ['Running', 'active'],
    unfinished: ['Paused', ''],
    needsCheck: ['Needs a check', 'warn'],
    approval: ['Waiting for you', 'active'],
    stuck: ['Stuck', 'warn'],
    budget: ['Cap reached', 'warn'],
    error: ['Needs attention', 'bad'],
    complete: ['Complete', 'good'],
    green: ['Complete', 'good'],
    caveats: ['Complete, with caveats', 'warn'],
    unchecked: ['Ended', ''],
    failing: ['Ended with failures', 'bad'],
  } as const;
  const atRest = $derived(summary.needsCheck ? 'needsCheck' : (summary.verdict ?? summary.status));
  const [text, tone] = $derived(LOOKS[isRunning ? 'running' : atRest]);
</script>

<span class={['badge', !isClaim && tone]} data-testid="status">
  {isClaim ? `${source === 'sender' ? 'Sender says' : 'As recorded'}: ${text.toLowerCase()}` : text}
</span>
