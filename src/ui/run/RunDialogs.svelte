<script lang="ts">
  import { untrack } from 'svelte';
  import { tidyPath } from '../../run/paths.ts';
  import type { RunSettings } from '../../run/settings.ts';
  import { configure, replan, saveFile } from '../../engine/steering.ts';
  import type { PlannedInstruction } from '../../run/program.ts';
  import { readLimits, type TypedLimits } from '../../run/limits.ts';
  import LimitsForm from '../model/LimitsForm.svelte';
  import ModelDialog from '../model/ModelDialog.svelte';
  import Dialog from '../parts/Dialog.svelte';
  import ProgramEditor from '../parts/ProgramEditor.svelte';
  import RenameDialog from '../runs/RenameDialog.svelte';
  import { getRun } from './run-view.svelte.ts';
  import ShareDialog from './share/ShareDialog.svelte';
  import ForkDialog from './timeline/ForkDialog.svelte';

  const run = getRun();
  const onclose = (): null => (run.dialog = null);
  const save = $derived(run.state.halt ? 'Save and resume' : 'Save');

  let limits = $state<TypedLimits>(readLimits(run.state.settings));
  let plan = $state({ from: 0, seen: [] as PlannedInstruction[], instructions: [] as { id?: number; text: string }[] });
  let newPath = $state('');

  // Each dialog starts from the run as it is on opening, and is left alone while the run moves on.
  $effect.pre(() => {
    void run.dialog;
    const { settings, program, current } = untrack(() => run.state);
    limits = readLimits(settings);
    const seen = program.slice(current).map(({ id, text, role }) => ({ id, text, role }));
    plan = { from: current, seen, instructions: structuredClone(seen) };
    newPath = '';
  });

  // A key that is refused while the user watches opens its form. One refused long ago only says so.
  const halt = $derived(run.latest.halt);
  const haltOnOpening = run.state.halt;
  $effect(() => {
    if (halt?.fault === 'key' && halt !== haltOnOpening && untrack(() => run.canSteer)) run.dialog = 'model';
  });

  async function change(changes: Partial<RunSettings>): Promise<void> {
    const { settings } = run.state;
    await run.session.steer(configure({ ...settings, ...changes }, settings));
    if (halt) void run.session.run();
  }

  async function savePlan(): Promise<void> {
    const instructions = plan.instructions
      .map((each) => ({ ...each, text: each.text.trim() }))
      .filter(({ text }) => text);
    if (instructions.length + plan.from === 0) throw new Error('A plan needs at least one instruction.');
    const isApproval = run.state.phase === 'approval';
    await run.session.steer(replan(instructions, plan.seen));
    if (isApproval) void run.session.run();
  }

  async function createFile(): Promise<void> {
    const path = tidyPath(newPath);
    if (run.state.files.has(path)) throw new Error(`${path} already exists.`);
    await run.session.steer(saveFile(path, ''));
    run.open(path, 1);
  }
</script>

{#if run.dialog === 'model'}
  <ModelDialog
    choice={run.state.settings.model}
    label={save}
    reason={halt?.fault && halt.message}
    showsPrice={halt?.reason === 'budget'}
    onsave={(model) => change({ model })}
    {onclose}
  />
{:else if run.dialog === 'limits'}
  <Dialog title="Cap and limits" width={620} action={{ label: save, run: () => change(readLimits(limits)) }} {onclose}>
    <LimitsForm bind:limits />
  </Dialog>
{:else if run.dialog === 'plan'}
  {const label = $derived(run.state.phase === 'approval' ? 'Approve and build' : 'Save')}
  <Dialog title="Instructions still to do" width={820} action={{ label, run: savePlan }} {onclose}>
    <ProgramEditor bind:instructions={plan.instructions} first={plan.from + 1} />
  </Dialog>
{:else if run.dialog === 'network'}
  <Dialog
    title="Let its code use the network?"
    width={480}
    action={{ label: 'Allow', run: () => change({ embeddedOnly: false }) }}
    {onclose}
  >
    <p class="prose">
      The project will run in WebContainers, where it can install any package from npm. A package that the model chooses
      could then send your code elsewhere.
    </p>
  </Dialog>
{:else if run.dialog === 'new-file'}
  <Dialog title="New file" width={420} action={{ label: 'Create', run: createFile }} {onclose}>
    <input
      class="input"
      aria-label="Path"
      placeholder={run.kind.wording.newFile}
      spellcheck="false"
      bind:value={newPath}
    />
  </Dialog>
{:else if run.dialog === 'rename'}
  <RenameDialog id={run.session.journal.id} title={run.title} onrename={(title) => (run.title = title)} {onclose} />
{:else if run.dialog === 'share'}
  <ShareDialog {onclose} />
{:else if run.dialog === 'fork'}
  <ForkDialog {onclose} />
{:else if run.dialog === 'spec'}
  <Dialog title="Spec" width={820} {onclose}>
    <pre>{run.state.spec}</pre>
    {#each run.state.followUps as request, index (index)}
      <h3>Follow-up {index + 1}</h3>
      <pre>{request}</pre>
    {/each}
  </Dialog>
{/if}
