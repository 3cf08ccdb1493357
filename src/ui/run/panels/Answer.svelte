<!-- The latest question that the user has asked about the run, until they put it away. -->
<script lang="ts">
  import LoaderCircle from '@lucide/svelte/icons/loader-circle';
  import X from '@lucide/svelte/icons/x';
  import { dropQuestion } from '../../../engine/steering.ts';
  import { getRun } from '../run-view.svelte.ts';

  const { onask }: { onask: (question: string) => unknown } = $props();
  const run = getRun();
  const index = $derived(run.timeline.history.latest('inquired', run.length));
  // What was asked before a fork is on the other run's bill.
  const event = $derived(
    index > run.timeline.history.latest('forked', run.length) ? run.session.journal.events[index] : undefined,
  );
  // One that the run has gone on from is in the activity.
  let dismissed = $state(
    run.session.journal.events.at(-1)?.type === 'inquired' ? -1 : run.timeline.history.latest('inquired', run.length),
  );
  const latest = $derived(
    event?.type === 'inquired' && (event.pending ?? (event.answer && index > dismissed)) ? event : null,
  );
  const { question, isAskedElsewhere } = $derived(run.view);

  function putAway(): void {
    const shown = latest;
    if (question !== null) run.session.stopAsking();
    else if (shown?.pending) void run.steer(() => dropQuestion(shown));
    else dismissed = index;
  }
</script>

{#if question !== null || latest}
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls) -->
  <section aria-label="Answer" aria-live="polite" tabindex="0">
    <div class="row">
      <strong class="grow prose">{question ?? latest?.question}</strong>
      <button
        class="icon-button"
        aria-label={question !== null
          ? 'Take the question back'
          : latest?.pending
            ? 'Put the question away'
            : 'Put the answer away'}
        disabled={isAskedElsewhere && latest?.pending !== undefined}
        onclick={putAway}
      >
        <X />
      </button>
    </div>
    {#if question !== null}
      <p class="row muted"><LoaderCircle class="spin" /> Reading the project…</p>
    {:else if !latest?.pending}
      <p class="prose">{latest?.answer}</p>
    {:else if isAskedElsewhere}
      <p class="row muted"><LoaderCircle class="spin" /> Being answered in another tab…</p>
    {:else}
      {const asked = $derived(latest.question)}
      <div class="row">
        <p class="grow">The answer was interrupted, and is charged by estimate.</p>
        <button class="button" onclick={() => onask(asked)}>Ask again</button>
      </div>
    {/if}
  </section>
{/if}

<style>
  section {
    flex: none;
    max-height: 45%;
    padding: 6px 6px 10px 12px;
    overflow: auto;
    border-top: 1px solid var(--line);
    background: var(--accent-soft);
  }
</style>
