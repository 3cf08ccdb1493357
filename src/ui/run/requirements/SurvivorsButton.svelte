<script lang="ts">
  import { catchSurvivors } from '../../../engine/requirements.ts';
  import type { Mutant } from '../../../run/mutants.ts';
  import { toasts } from '../../app/toasts.svelte.ts';
  import { getRun } from '../run-view.svelte.ts';

  const { survivors }: { survivors: readonly Mutant[] } = $props();
  const run = getRun();

  async function ask(): Promise<void> {
    const steering = await catchSurvivors(survivors, run.session);
    await run.goOn(() => steering);
  }
</script>

{#if run.isOver && survivors.length > 0}
  <button class="button" onclick={() => toasts.showIfFails(ask)}>
    Ask for tests that catch {survivors.length > 1 ? 'them' : 'it'}
  </button>
{/if}
