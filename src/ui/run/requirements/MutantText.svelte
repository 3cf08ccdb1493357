<!-- Such as “`a < b` became `True` (app.py:3).” -->
<script lang="ts">
  import { describeMutant, type Mutant } from '../../../run/mutants.ts';
  import { plainTextOf } from '../../../util/text-of.ts';
  import { getRun } from '../run-view.svelte.ts';

  const { mutant }: { mutant: Mutant } = $props();
  const run = getRun();
  const hash = $derived(run.state.files.get(mutant.path));
  const reading = $derived(hash === undefined ? Promise.resolve('') : run.session.journal.read(hash));
</script>

{#await reading then stored}
  {const [, before = '', code, verb = '', replacement] = $derived(
    /^(code|`(.*)`) (was removed|became)(?: `(.*)`)?$/.exec(describeMutant(mutant, plainTextOf(stored))) ?? [],
  )}
  {#if code}<code>{code}</code>{:else}{before}{/if}
  {verb}
  {#if replacement}<code>{replacement}</code>{/if}
{/await}
in
<button class="link" onclick={() => run.open(mutant.path, mutant.line)}>{mutant.path}:{mutant.line}</button>

<style>
  code {
    padding: 0 3px;
    border-radius: 3px;
    background: var(--raised);
    color: var(--text);
  }
</style>
