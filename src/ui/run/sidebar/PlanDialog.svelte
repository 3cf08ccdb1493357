<script lang="ts">
  import { untrack } from 'svelte';
  import { beginEdit, planEdit, rebaseEdit, requirementsEdit } from '../../../engine/plan-edit.ts';
  import { editRequirements, type TypedRequirement } from '../../../engine/requirements.ts';
  import { PlanMovedOn, replan } from '../../../engine/steering.ts';
  import { statusOf } from '../../../run/report.ts';
  import { programIsFinished } from '../../../run/state.ts';
  import { forgetDraft, keepDraft, readDraft } from '../../app/drafts.svelte.ts';
  import Dialog from '../../parts/Dialog.svelte';
  import PlanEditor from '../../parts/PlanEditor.svelte';
  import RequirementsEditor from '../requirements/RequirementsEditor.svelte';
  import { getRun } from '../run-view.svelte.ts';

  const { isForRequirements, onclose }: { isForRequirements: boolean; onclose: () => void } = $props();
  const run = getRun();
  const name = run.draftName('plan');
  const wasRunning = run.isRunning;

  // It starts from the run as it is on opening, and is left alone while the run moves on.
  const earlier = readDraft(name, planEdit);
  let edit = $state(earlier ? rebaseEdit(earlier, run.latest) : beginEdit(run.latest));
  keepDraft(name, () => (JSON.stringify(edit.instructions) === JSON.stringify(edit.seen) ? null : edit));

  const listName = run.draftName('requirements');
  const listed = (): TypedRequirement[] => run.latest.requirements.map(({ id, text }) => ({ id, text }));
  let list = $state(readDraft(listName, requirementsEdit) ?? { seen: listed(), requirements: listed() });
  keepDraft(listName, () => (JSON.stringify(list.requirements) === JSON.stringify(list.seen) ? null : list));
  const showsPlan = untrack(() => !isForRequirements);
  const showsList = !showsPlan || run.latest.settings.acceptance !== undefined;

  async function save(): Promise<void> {
    const wasComplete = statusOf(run.latest) === 'complete';
    const { requirements, seen } = $state.snapshot(list);
    await run.session.steer(editRequirements(requirements, seen));
    list = { seen: listed(), requirements: listed() };
    if (showsPlan) await savePlan();
    else if (wasComplete) void run.session.run();
  }

  async function savePlan(): Promise<void> {
    const typed = $state.snapshot(edit);
    const instructions = typed.instructions
      .map((each) => ({ ...each, text: each.text.trim() }))
      .filter(({ text }) => text);
    if (instructions.length + typed.from === 0) throw new Error('A plan needs at least one step.');
    // A run that reached its end behind the dialog would have gone on with what is added.
    const goesOn = run.latest.phase === 'approval' || (wasRunning && programIsFinished(run.latest));
    try {
      await run.session.steer(replan(instructions, typed.seen));
    } catch (cause) {
      if (!(cause instanceof PlanMovedOn)) throw cause;
      if (run.latest.phase === 'planning')
        throw new Error('The model is planning a follow-up. Save again once it has a plan.', { cause });
      edit = rebaseEdit(typed, run.latest);
      throw new Error(
        'The run moved on while you edited, so nothing is saved yet. This is what is now left to do, with your text in it. Read it, and save again.',
        { cause },
      );
    }
    forgetDraft(name);
    if (goesOn) void run.session.run();
  }

  function close(): void {
    if (showsPlan) forgetDraft(name);
    forgetDraft(listName);
    onclose();
  }
</script>

<Dialog
  title={!showsPlan ? 'Requirements' : showsList ? 'Plan and requirements' : 'Steps still to do'}
  width={820}
  action={{ label: showsPlan && run.latest.phase === 'approval' ? 'Approve and build' : 'Save', run: save }}
  onclose={close}
>
  {#if showsPlan}
    {#if showsList}<h3>Steps still to do</h3>{/if}
    <PlanEditor bind:instructions={edit.instructions} first={edit.from + 1} />
  {/if}
  {#if showsList}
    {#if showsPlan}<h3>Requirements</h3>{/if}
    <p class="muted">Write each as a sentence that a test could check. One that you add or reword is examined anew.</p>
    <RequirementsEditor bind:requirements={list.requirements} />
  {/if}
</Dialog>
