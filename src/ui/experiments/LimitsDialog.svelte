<script lang="ts">
  import { untrack } from 'svelte';
  import Dialog from '../parts/Dialog.svelte';
  import LimitFields from './LimitFields.svelte';
  import { readExperimentLimits, type TypedExperimentLimits } from './limits.ts';
  import type { OpenExperiment } from './open-experiment.svelte.ts';

  const { experiment, onclose }: { experiment: OpenExperiment; onclose: () => void } = $props();
  let typed = $state<TypedExperimentLimits>(untrack(() => ({ ...experiment.document.limits })));
  const resumes = untrack(() => experiment.interruption?.reason === 'budget');

  async function save(): Promise<void> {
    const limits = readExperimentLimits(typed);
    await experiment.amend((document) => ({ ...document, limits }));
    if (resumes) void experiment.run();
  }
</script>

<Dialog
  title="Cap and concurrency"
  width={620}
  action={{ label: resumes ? 'Save and resume' : 'Save', run: save }}
  {onclose}
>
  <div class="fields"><LimitFields bind:limits={typed} /></div>
</Dialog>
