<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import Circle from '@lucide/svelte/icons/circle';
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import CircleX from '@lucide/svelte/icons/circle-x';
  import { examineAgain, repair } from '../../../engine/requirements.ts';
  import type { Standing } from '../../../run/acceptance/standing.ts';
  import { plural } from '../../../util/plural.ts';
  import WithCode from '../../parts/WithCode.svelte';
  import { getRun } from '../run-view.svelte.ts';
  import TestLine from './TestLine.svelte';

  const { standing, isFinal }: { standing: Standing; isFinal: boolean } = $props();
  const run = getRun();
  const { id, text, status, tests, broken, reason } = $derived(standing);

  const LOOKS = {
    proven: [CircleCheck, 'good', 'Proven'],
    failing: [CircleX, 'bad', 'Failing'],
    unproven: [CircleAlert, 'warn', 'Unproven'],
    waiting: [Circle, 'muted', ''],
  } as const;
  const [Icon, tone, label] = $derived(LOOKS[status === 'unproven' && !isFinal ? 'waiting' : status]);
  const places = $derived(run.state.proof?.reach.find(({ requirement }) => requirement === id)?.places ?? []);
  // What needs a look is open until the user says otherwise.
  let isOpen = $derived(label !== '' && status !== 'proven');
</script>

<li>
  <button class="head row" aria-expanded={isOpen} onclick={() => (isOpen = !isOpen)}>
    <Icon class={run.isClaim ? 'muted' : tone} />
    <span class="grow"><strong>{id}</strong> <WithCode {text} /></span>
    <small class={run.isClaim ? '' : tone}>
      {label}{tests.length > 0 ? `${label && ', '}${plural(tests.length, 'test')}` : ''}
    </small>
    {#if isOpen}<ChevronDown class="muted" />{:else}<ChevronRight class="muted" />{/if}
  </button>
  {#if isOpen}
    <div class="evidence">
      {#if reason && broken.length === 0}<p>{reason}</p>{/if}
      {#if tests.length > 0}
        <ul>
          {#each tests as test, index (index)}<TestLine
              id={test}
              broken={broken.find((each) => each.id === test)}
            />{/each}
        </ul>
      {/if}
      {#if places.length > 0}
        <p class="row wrap places">
          <span class="muted">The code that these tests reach:</span>
          {#each places as { path, line, name }, index (index)}
            <button class="link" title="{path}:{line}" onclick={() => run.open(path, line)}>
              <code>{name || `${path}:${line}`}</code>
            </button>
          {/each}
        </p>
      {/if}
      {#if run.isOver && isFinal && broken.length > 0}
        <p><button class="button" onclick={() => run.goOn(() => repair([id]))}>Try to repair it</button></p>
      {:else if run.isOver && isFinal && status === 'unproven' && run.state.proof}
        <p><button class="button" onclick={() => run.goOn(() => examineAgain([id]))}>Examine it again</button></p>
      {/if}
    </div>
  {/if}
</li>

<style>
  li {
    border-top: 1px solid var(--line);
  }

  li:last-child {
    border-bottom: 1px solid var(--line);
  }

  .head {
    align-items: start;
    width: 100%;
    padding: 8px 4px;
  }

  .head:hover {
    background: var(--raised);
  }

  .head > :global(svg) {
    margin-top: 2px;
  }

  .head > small {
    flex: none;
    max-width: 25%;
    margin-top: 1px;
    overflow-wrap: normal;
    text-align: right;
  }

  strong {
    margin-right: 4px;
  }

  .evidence {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 8px;
    padding: 0 4px 12px 27px;
    font-size: 12px;
  }

  .places {
    gap: 2px 10px;
  }
</style>
