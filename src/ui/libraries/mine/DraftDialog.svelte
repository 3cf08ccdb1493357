<script lang="ts" module>
  import { z } from 'zod';
  import { KeptDraft } from '../../experiments/kept-draft.svelte.ts';

  const typed = new KeptDraft('tabwright.problem-draft', z.object({ wish: z.string().catch('') }));
  const form = typed.value;
</script>

<script lang="ts">
  import { preferences } from '../../app/preferences.svelte.ts';
  import OtherDrafts from '../../parts/OtherDrafts.svelte';
  import { ModelDraft } from '../../model/model-draft.svelte.ts';
  import ModelForm from '../../model/ModelForm.svelte';
  import Dialog from '../../parts/Dialog.svelte';
  import { formatDollars } from '../../../util/format-dollars.ts';
  import type { OpenLibrary } from './open-library.svelte.ts';

  const { library, onclose }: { library: OpenLibrary; onclose: () => void } = $props();
  const { model, defaults } = preferences.value;
  let draft = $state.raw(new ModelDraft(model));

  async function start(): Promise<void> {
    const choice = await draft.save();
    if (!model) preferences.update({ model: choice });
    const id = await library.draft(form.wish, choice);
    form.wish = '';
    const problem = library.problems.find((each) => each.id === id);
    if (problem) void library.finishDraft(problem);
  }
</script>

<Dialog title="Draft a problem" width={620} action={{ label: 'Draft', run: start }} {onclose}>
  <OtherDrafts of={typed} />
  <label class="field">
    <span>What should it exercise?</span>
    <textarea class="input" rows="2" placeholder="Leave empty to let the model choose" bind:value={form.wish}
    ></textarea>
    <small>
      The model reads the library, then writes the problem, a reference and cases{defaults.maxCost === null
        ? ''
        : `, under your cap of ${formatDollars(defaults.maxCost)}`}. Read its draft: a reference that passes does not
      show that the problem is fair.
    </small>
  </label>
  <ModelForm bind:draft />
</Dialog>
