<script lang="ts">
  import { untrack } from 'svelte';
  import { tidyPath } from '../../run/paths.ts';
  import type { ModelChoice, RunSettings } from '../../run/settings.ts';
  import { modelOf } from '../../run/state.ts';
  import { configure, saveFile } from '../../engine/steering.ts';
  import { planEdit, requirementsEdit } from '../../engine/plan-edit.ts';
  import { readLimits, type TypedLimits } from '../../run/limits.ts';
  import { readDraft } from '../app/drafts.svelte.ts';
  import LimitsForm from '../model/LimitsForm.svelte';
  import ModelDialog from '../model/ModelDialog.svelte';
  import Dialog from '../parts/Dialog.svelte';
  import Failure from '../parts/Failure.svelte';
  import RenameDialog from '../runs/RenameDialog.svelte';
  import { getRun } from './run-view.svelte.ts';
  import ShareDialog from './share/ShareDialog.svelte';
  import PlanDialog from './sidebar/PlanDialog.svelte';
  import ForkDialog from './timeline/ForkDialog.svelte';

  const run = getRun();
  const onclose = (): null => (run.dialog = null);
  const save = $derived(run.state.halt ? 'Save and resume' : 'Save');

  let limits = $state<TypedLimits>(readLimits(run.state.settings));
  let newPath = $state('');

  // An edit of the plan that was neither saved nor cancelled is taken up where it was left.
  if (run.canSteer && readDraft(run.draftName('plan'), planEdit)) run.dialog = 'plan';
  else if (run.canSteer && readDraft(run.draftName('requirements'), requirementsEdit)) run.dialog = 'requirements';

  // Each dialog starts from the run as it is on opening, and is left alone while the run moves on.
  $effect.pre(() => {
    void run.dialog;
    limits = readLimits(untrack(() => run.state.settings));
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

  /** It is the model that is at work, and so the one that a fault is about. */
  function changeModel(model: ModelChoice): Promise<void> {
    const { acceptance } = run.state.settings;
    const isExaminers = acceptance?.model !== undefined && acceptance.model === modelOf(run.state);
    return change(isExaminers ? { acceptance: { ...acceptance, model } } : { model });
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
    choice={modelOf(run.state)}
    label={save}
    reason={halt?.fault && halt.message}
    showsPrice={halt?.reason === 'budget'}
    onsave={changeModel}
    {onclose}
  />
{:else if run.dialog === 'limits'}
  <Dialog title="Cap and limits" width={620} action={{ label: save, run: () => change(readLimits(limits)) }} {onclose}>
    <LimitsForm bind:limits />
  </Dialog>
{:else if run.dialog === 'plan' || run.dialog === 'requirements'}
  <PlanDialog isForRequirements={run.dialog === 'requirements'} {onclose} />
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
{:else if run.dialog === 'home'}
  {#await import('./home/HomeDialog.svelte') then { default: HomeDialog }}
    <HomeDialog {onclose} />
  {:catch error}
    <Dialog title="Take it home" {onclose}><Failure title="This could not be loaded" {error} /></Dialog>
  {/await}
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
