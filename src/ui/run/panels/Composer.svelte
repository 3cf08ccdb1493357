<script lang="ts">
  import { programIsFinished } from '../../../run/state.ts';
  import { followUp, hint } from '../../../engine/steering.ts';
  import { getRun } from '../run-view.svelte.ts';

  const run = getRun();
  const isFollowUp = $derived(programIsFinished(run.state));
  let text = $state('');
  let isSending = false;

  async function send(event: Event): Promise<void> {
    event.preventDefault();
    if (!text.trim() || isSending) return;
    const goesOn = isFollowUp || run.summary.status === 'stuck';
    isSending = true;
    const isSent = await run.steer(() => (isFollowUp ? followUp(text) : hint(text)));
    isSending = false;
    if (!isSent) return;
    text = '';
    if (goesOn) await run.session.run();
  }
</script>

<form class="row" onsubmit={send}>
  <textarea
    class="input"
    rows="1"
    aria-label={isFollowUp ? 'Follow-up request' : 'Hint'}
    placeholder={isFollowUp ? 'Ask for a change or a feature' : 'Give the model a hint'}
    bind:value={text}
    onkeydown={(event) => event.key === 'Enter' && !event.shiftKey && !event.isComposing && send(event)}></textarea>
  <button class="button" disabled={!text.trim()}>Send</button>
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
