<!-- The planner's questions, before it plans. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { z } from 'zod';
  import { answerQuestions } from '../../engine/steering.ts';
  import { forgetDraft, keepDraft, readDraft } from '../app/drafts.svelte.ts';
  import { getRun } from './run-view.svelte.ts';

  const { questions }: { questions: readonly string[] } = $props();
  const run = getRun();
  const name = run.draftName('answers');
  const answers = $state(readDraft(name, z.array(z.string())) ?? untrack(() => questions.map(() => '')));
  keepDraft(name, () => (answers.some(Boolean) ? answers : null));
  let isSending = $state(false);

  async function send(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    isSending = true;
    const isSent = await run.steer(() => answerQuestions(questions, answers));
    isSending = false;
    if (!isSent) return;
    forgetDraft(name);
    await run.session.run();
  }
</script>

<form class="banner note" aria-label="The planner’s questions" onsubmit={send}>
  <p><strong>Before it plans, the model asks you this.</strong> Leave an answer empty to let it decide.</p>
  {#each questions as question, at (at)}
    <label class="field"><span>{question}</span><input class="input" bind:value={answers[at]} /></label>
  {/each}
  <div>
    <button class="button primary" disabled={isSending}>
      {answers.some(Boolean) ? 'Answer and plan' : 'Let it decide'}
    </button>
  </div>
</form>

<style>
  form {
    display: grid;
    grid-template-columns: minmax(0, 820px);
    gap: 10px;
    max-height: 60dvh;
    overflow: auto;
  }
</style>
