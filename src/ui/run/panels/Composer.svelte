<script lang="ts">
  import { z } from 'zod';
  import { programIsFinished } from '../../../run/state.ts';
  import { followUp, hint } from '../../../engine/steering.ts';
  import { forgetDraft, keepDraft, readDraft } from '../../app/drafts.svelte.ts';
  import { toasts } from '../../app/toasts.svelte.ts';
  import { getRun } from '../run-view.svelte.ts';
  import Answer from './Answer.svelte';

  const run = getRun();
  const isFollowUp = $derived(programIsFinished(run.state));
  const name = run.draftName('message');
  let text = $state(readDraft(name, z.string()) ?? '');
  keepDraft(name, () => text || null);
  let isSending = false;
  const isAsking = $derived(run.view.question !== null);

  async function send(event: Event): Promise<void> {
    event.preventDefault();
    if (!text.trim() || isSending || isAsking) return;
    const goesOn = isFollowUp || run.summary.status === 'stuck';
    const sent = text;
    isSending = true;
    const isSent = await run.steer(() => (isFollowUp ? followUp(sent) : hint(sent)));
    isSending = false;
    if (!isSent) return;
    // The screen may have been left meanwhile, and more may have been typed.
    forgetDraft(name);
    text = text.replace(sent, '');
    if (goesOn) await run.session.run();
  }

  async function ask(question: string): Promise<void> {
    // A question that is asked again leaves any other text as it is.
    const typed = text.trim() === question ? text : null;
    if (!(await toasts.showIfFails(() => run.session.ask(question))) || typed === null) return;
    forgetDraft(name);
    text = text.replace(typed, '');
  }
</script>

<Answer onask={ask} />
<form class="row" onsubmit={send}>
  <textarea
    class="input"
    rows="1"
    aria-label={isFollowUp ? 'Follow-up request' : 'Hint'}
    placeholder={isFollowUp ? 'A change, or a question' : 'A hint, or a question'}
    bind:value={text}
    onkeydown={(event) => event.key === 'Enter' && !event.shiftKey && !event.isComposing && send(event)}></textarea>
  <button
    type="button"
    class="button"
    title="Get an answer, and change nothing"
    disabled={!text.trim() || isAsking}
    onclick={() => ask(text.trim())}
  >
    Ask
  </button>
  <button
    class="button"
    title={isFollowUp ? 'Have it built' : 'Give it to the model'}
    disabled={!text.trim() || isAsking}
  >
    Send
  </button>
</form>

<style>
  form {
    align-items: end;
    padding: 8px;
    border-top: 1px solid var(--line);
  }

  textarea.input {
    field-sizing: content;
    max-height: 160px;
    resize: none;
  }
</style>
