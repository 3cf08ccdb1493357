<!-- The latest request up to the timeline's position, word for word. -->
<script lang="ts">
  import type { Message } from '../../../run/messages.ts';
  import { plural } from '../../../util/plural.ts';
  import { getRun } from '../run-view.svelte.ts';

  const ROLES = { user: 'To the model', assistant: 'The model', tool: 'Tool answer' };

  const run = getRun();
  const { history } = run.timeline;
  const index = $derived(history.latest('replied', run.length));
  const replied = $derived(run.session.journal.events[index]);
  const asked = $derived(index > 0 ? history.at(index) : null);

  function textOf(message: Message): string {
    const calls = message.role === 'assistant' ? message.calls.map((call) => `${call.name} ${call.arguments}`) : [];
    return [message.text, ...calls].filter(Boolean).join('\n');
  }
</script>

{#snippet part(title: string, text: string, open: boolean)}
  <details {open}>
    <summary class="entry"><strong>{title}</strong> <span class="muted">{text.slice(0, 120)}</span></summary>
    <pre class="detail">{text}</pre>
  </details>
{/snippet}

{#if replied?.type === 'replied' && asked?.brief && asked.context}
  <p class="entry muted">
    What {replied.reply.author.model} was sent in its latest call:
    {replied.usage ? plural(replied.usage.input, 'token') : `about ${plural(replied.estimate, 'token')}`}.
  </p>
  {@render part('System', asked.brief.system, false)}
  {@render part('Tools', JSON.stringify(asked.brief.tools, null, 2), false)}
  {#each asked.context.messages as message, at (at)}
    {@render part(ROLES[message.role], textOf(message), at === asked.context.messages.length - 1)}
  {/each}
  {@render part('Its reply', textOf({ role: 'assistant', ...replied.reply }), false)}
{:else}
  <div class="empty"><p>Once the model has been called, this shows exactly what it was sent.</p></div>
{/if}

<style>
  p.entry {
    margin-top: 6px;
  }

  summary {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  [open] > summary span {
    display: none;
  }
</style>
