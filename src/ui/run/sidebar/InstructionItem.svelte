<script lang="ts">
  import Circle from '@lucide/svelte/icons/circle';
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import CirclePause from '@lucide/svelte/icons/circle-pause';
  import CircleSlash from '@lucide/svelte/icons/circle-slash';
  import LoaderCircle from '@lucide/svelte/icons/loader-circle';
  import { plural } from '../../../util/plural.ts';
  import { UNMET } from '../../../run/acceptance/findings.ts';
  import { isNote, keyOf, labelsWithin } from '../../../run/findings.ts';
  import type { Instruction } from '../../../run/state.ts';
  import { findingsOf } from '../../../run/verdict.ts';
  import { rollBack, skip } from '../../../engine/steering.ts';
  import Dialog from '../../parts/Dialog.svelte';
  import Menu from '../../parts/Menu.svelte';
  import { getRun } from '../run-view.svelte.ts';

  const { instruction, index }: { instruction: Instruction; index: number } = $props();
  const run = getRun();

  let isOpen = $state(false);
  let isRollingBack = $state(false);

  // Models number their instructions and mark them up. The number is ours, and the markup is only noise here.
  const text = $derived(
    instruction.text
      .replaceAll(/\*\*(\S[^*\n]*)\*\*|`([^`\n]+)`/g, '$1$2')
      .replace(/^(Step |Instruction )?\d+[:.)]\s+/, ''),
  );
  const isCurrent = $derived(run.state.phase === 'executing' && run.state.current === index);
  const caveats = $derived(
    labelsWithin(run.state.acceptedFindings.filter((finding) => finding.instruction === instruction.id)).join(', '),
  );
  const repaired = $derived(instruction.about?.round === undefined ? undefined : instruction.about.requirements);
  const mends = $derived(instruction.mends ?? repaired?.map((id) => keyOf({ kind: UNMET, subject: String(id) })));
  const isUnmended = $derived(
    instruction.outcome === 'done' &&
      mends !== undefined &&
      findingsOf(run.state).some((finding) => !isNote(finding) && mends.includes(keyOf(finding))),
  );
  const setbacks = $derived(isCurrent ? run.state.effort.setbacks : 0);

  const { Icon, tone, label } = $derived.by(() => {
    if (instruction.outcome === 'skipped') return { Icon: CircleSlash, tone: 'warn', label: 'Skipped' };
    if (caveats) return { Icon: CircleAlert, tone: 'warn', label: caveats.charAt(0).toUpperCase() + caveats.slice(1) };
    if (isUnmended) return { Icon: CircleAlert, tone: 'warn', label: 'Not mended' };
    if (instruction.outcome === 'done') return { Icon: CircleCheck, tone: 'good', label: 'Done' };
    if (!isCurrent) return { Icon: Circle, tone: 'muted', label: 'To do' };
    return run.isRunning
      ? { Icon: LoaderCircle, tone: 'spin', label: 'Under way' }
      : { Icon: CirclePause, tone: 'muted', label: 'Paused' };
  });
</script>

<div class="instruction row" aria-current={isCurrent ? 'step' : undefined}>
  <Icon class={tone} role="img" aria-label={label} />
  <div class="grow">
    <button
      class={['text', { short: !isOpen && !run.isPlanning }]}
      aria-expanded={isOpen}
      onclick={() => (isOpen = !isOpen)}
    >
      <strong>{index + 1}</strong>
      {text}
    </button>
    {#if tone === 'warn'}<small class="warn">{label}</small>{/if}
    {#if setbacks > 0}<small>{plural(setbacks, 'setback')}</small>{/if}
    {#if isOpen && instruction.summary}<p class="prose muted">{instruction.summary}</p>{/if}
  </div>
  <Menu
    label="Actions for step {index + 1}"
    items={[
      instruction.before !== null && {
        text: 'Show its changes',
        run: () => run.compare(instruction.id),
      },
      run.canSteer && isCurrent && { text: 'Skip', run: () => run.steer(() => skip(instruction.id)) },
      run.canSteer &&
        instruction.before !== null && { text: 'Roll back to before it…', run: () => (isRollingBack = true) },
    ]}
  />
  {#if isRollingBack}
    <Dialog
      title="Roll back to before step {index + 1}?"
      width={440}
      action={{ label: 'Roll back', run: () => run.session.steer(rollBack(instruction.id)) }}
      onclose={() => (isRollingBack = false)}
    >
      <p>
        The files go back to how they were then, your own edits too unless the file is locked, and the run goes on from
        this step. What was there stays in the run’s history.
      </p>
    </Dialog>
  {/if}
</div>

<style>
  .instruction {
    align-items: start;
    padding: 6px 6px 6px 14px;
    font-size: 12px;
  }

  .instruction[aria-current] {
    background: var(--accent-soft);
  }

  .instruction > :global(svg) {
    margin-top: 2px;
  }

  .instruction:not(:hover, :focus-within, [aria-current]) > :global(.icon-button[aria-expanded='false']) {
    opacity: 0;
  }

  .text {
    display: block;
    width: 100%;
    min-height: 24px;
    overflow-wrap: anywhere;
  }

  .short {
    display: -webkit-box;
    overflow: hidden;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    line-clamp: 2;
  }

  p {
    margin-top: 6px;
  }
</style>
