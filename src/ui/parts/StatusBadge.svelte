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
    approval: ['Plan ready', 'active'],
    stuck: ['Stuck', 'warn'],
    budget: ['Cap reached', 'warn'],
    error: ['Needs attention', 'bad'],
    complete: ['Complete', 'good'],
    green: ['Complete', 'good'],
    caveats: ['Complete, with caveats', 'warn'],
    unchecked: ['Ended', ''],
    failing: ['Ended with failures', 'bad'],
  } as const;
  const [text, tone] = $derived(LOOKS[isRunning ? 'running' : (summary.verdict ?? summary.status)]);
</script>

<span class={['badge', !isClaim && tone]} data-testid="status">
  {isClaim ? `${source === 'sender' ? 'Sender says' : 'As recorded'}: ${text.toLowerCase()}` : text}
</span>
