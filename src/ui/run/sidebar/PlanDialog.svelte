<script lang="ts">
  import { beginEdit, planEdit, rebaseEdit } from '../../../engine/plan-edit.ts';
  import { PlanMovedOn, replan } from '../../../engine/steering.ts';
  import { programIsFinished } from '../../../run/state.ts';
  import { forgetDraft, keepDraft, readDraft } from '../../app/drafts.svelte.ts';
  import Dialog from '../../parts/Dialog.svelte';
  import ProgramEditor from '../../parts/ProgramEditor.svelte';
  import { getRun } from '../run-view.svelte.ts';

  const { onclose }: { onclose: () => void } = $props();
  const run = getRun();
  const name = run.draftName('plan');
  const wasRunning = run.isRunning;

  // It starts from the run as it is on opening, and is left alone while the run moves on.
  const earlier = readDraft(name, planEdit);
  let edit = $state(earlier ? rebaseEdit(earlier, run.latest) : beginEdit(run.latest));
  keepDraft(name, () => (JSON.stringify(edit.instructions) === JSON.stringify(edit.seen) ? null : edit));

  async function save(): Promise<void> {
    const typed = $state.snapshot(edit);
    const instructions = typed.instructions
      .map((each) => ({ ...each, text: each.text.trim() }))
      .filter(({ text }) => text);
    if (instructions.length + typed.from === 0) throw new Error('A plan needs at least one instruction.');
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
    forgetDraft(name);
    onclose();
  }
</script>

<Dialog
  title="Instructions still to do"
  width={820}
  action={{ label: run.latest.phase === 'approval' ? 'Approve and build' : 'Save', run: save }}
  onclose={close}
>
  <ProgramEditor bind:instructions={edit.instructions} first={edit.from + 1} />
</Dialog>
