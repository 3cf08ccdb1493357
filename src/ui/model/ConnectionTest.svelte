<script lang="ts">
  import { messageOf } from '../../util/message-of.ts';
  import type { ModelDraft } from './model-draft.svelte.ts';

  const { draft }: { draft: ModelDraft } = $props();

  let testing = $state.raw<AbortController | null>(null);
  let result = $state.raw<{ ok: boolean; message: string } | null>(null);
  const subject = $derived(
    [draft.providerId, draft.baseUrl, draft.key, draft.workspace, draft.model, draft.effort].join(),
  );

  // A result speaks only for what was tested.
  $effect(() => {
    void subject;
    return () => {
      testing?.abort();
      result = null;
    };
  });

  async function test(): Promise<void> {
    const { signal } = (testing = new AbortController());
    result = null;
    const outcome = await Promise.all([draft.resolve(), import('../../models/connection-test.ts')])
      .then(([{ choice, key, workspace }, { testConnection }]) => testConnection(choice, key, signal, workspace))
      .catch((error: unknown) => ({ ok: false, message: messageOf(error) }));
    if (!signal.aborted) result = outcome;
    testing = null;
  }
</script>

<div class="row">
  <button type="button" class="button" onclick={() => (testing ? testing.abort() : test())}>
    {testing ? 'Stop the test' : 'Test connection'}
  </button>
  <small>{testing ? 'Waiting for the model…' : 'Makes two small calls.'}</small>
</div>
{#if result}<p class="note {result.ok ? 'good' : 'bad'}" role="status">{result.message}</p>{/if}
