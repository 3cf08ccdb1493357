<script lang="ts">
  import Circle from '@lucide/svelte/icons/circle';
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import CircleHelp from '@lucide/svelte/icons/circle-help';
  import CircleX from '@lucide/svelte/icons/circle-x';
  import { tally } from '../../../experiments/evaluation/judge.ts';
  import type { Features } from '../../../run/evaluation.ts';
  import { plural } from '../../../util/plural.ts';
  import { getRun } from '../run-view.svelte.ts';

  interface Props {
    features: Features;
    /** How many requirements the judge has been through. */
    reached?: number;
    /** Someone else's word for it, which gets no colour. */
    isClaim?: boolean;
  }
  const { features, reached = Infinity, isClaim = false }: Props = $props();
  const run = getRun();

  const LOOKS = {
    implemented: [CircleCheck, 'good', 'Implemented'],
    missing: [CircleX, 'bad', 'Missing'],
    unjudged: [CircleHelp, 'warn', 'Not judged'],
    waiting: [Circle, 'muted', 'Still to judge'],
  } as const;

  const { implemented, judged, total, share } = $derived(tally(features));
  const [waiting, unjudged] = $derived([Math.max(0, total - reached), Math.min(total, reached) - judged]);
</script>

<p class="headline" data-testid="features">
  <strong>{share === null ? 'Not judged' : `${Number((100 * share).toFixed(1))}%`}</strong>
  <span>
    {implemented} of {plural(judged, 'requirement')}{waiting > 0 ? `, with ${waiting} to go` : ''}.
    {#if unjudged > 0}<span class="warn">{unjudged} not judged, and counted neither way.</span>{/if}
    <small class="hint">
      Model-judged by {features.judge}{isClaim ? `, as the ${run.source} says` : ''}. It read the files, and ran
      nothing.
    </small>
  </span>
</p>
<ul aria-label="Requirements">
  {#each features.requirements as { text, verdict }, index (index)}
    {const [Icon, tone, label] = $derived(
      LOOKS[verdict ? (verdict.implemented ? 'implemented' : 'missing') : index < reached ? 'unjudged' : 'waiting'],
    )}
    <li class="row">
      <Icon class={isClaim ? 'muted' : tone} role="img" aria-label={label} />
      <div class="grow">
        <p>{text}</p>
        <small>
          {verdict?.reason ?? (index < reached ? 'Not judged: the judge gave no answer that could be read.' : '')}
          {#each verdict?.evidence ?? [] as { path, line }, at (at)}
            <button class="link" onclick={() => run.open(path, line)}><code>{path}:{line}</code></button>
          {/each}
        </small>
      </div>
    </li>
  {/each}
</ul>

<style>
  .headline {
    display: flex;
    align-items: center;
    gap: 14px;
  }

  .headline strong {
    font-size: 24px;
    white-space: nowrap;
  }

  li {
    align-items: start;
    padding: 7px 0;
    border-top: 1px solid var(--line);
    overflow-wrap: anywhere;
  }

  li > :global(svg) {
    margin-top: 2px;
  }

  .link {
    margin-right: 8px;
  }
</style>
