<!-- Adds an instruction to mend a finding, and has the run go on. -->
<script lang="ts">
  import { mend } from '../../../engine/steering.ts';
  import { keyOf, type Finding } from '../../../run/findings.ts';
  import { getRun } from '../run-view.svelte.ts';

  const { finding: given }: { finding: Finding } = $props();
  const run = getRun();
  const finding = $derived({ ...given, subject: given.subject ?? `${given.path}:${given.line} ${given.message}` });
  const isPlanned = $derived(
    run.state.program.slice(run.state.current).some(({ mends }) => mends?.includes(keyOf(finding))),
  );

  async function fix(): Promise<void> {
    if ((await run.steer(() => mend([finding]))) && !run.isRunning) await run.session.run();
  }
</script>

{#if run.canSteer}
  <button class="button" disabled={isPlanned} title="Ask the model to mend this" onclick={fix}>
    {isPlanned ? 'In the plan' : 'Fix this'}
  </button>
{/if}

<style>
  button {
    flex: none;
  }
</style>
