<!-- The latest question that the user has asked about the run, until they put it away. -->
<script lang="ts">
  import LoaderCircle from '@lucide/svelte/icons/loader-circle';
  import X from '@lucide/svelte/icons/x';
  import { getRun } from '../run-view.svelte.ts';

  const run = getRun();
  const index = $derived(run.timeline.history.latest('inquired', run.length));
  const event = $derived(run.session.journal.events[index]);
  // One that the run has gone on from is in the activity.
  let dismissed = $state(
    run.session.journal.events.at(-1)?.type === 'inquired' ? -1 : run.timeline.history.latest('inquired', run.length),
  );
  const latest = $derived(event?.type === 'inquired' && event.answer && index > dismissed ? event : null);
  const { question } = $derived(run.view);
</script>

{#if question !== null || latest}
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls) -->
  <section aria-label="Answer" aria-live="polite" tabindex="0">
    <div class="row">
      <strong class="grow prose">{question ?? latest?.question}</strong>
      <button
        class="icon-button"
        aria-label={question === null ? 'Put the answer away' : 'Take the question back'}
        onclick={() => (question === null ? (dismissed = index) : run.session.stopAsking())}
      >
        <X />
      </button>
    </div>
    {#if question === null}<p class="prose">{latest?.answer}</p>{:else}
      <p class="row muted"><LoaderCircle class="spin" /> Reading the project…</p>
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
