<!-- The phases that can be added to an experiment once it has results. -->
<script lang="ts">
  import { forecast } from '../../../experiments/libraries/forecast.ts';
  import type { Agent } from '../../../experiments/job.ts';
  import type { Plan } from '../../../experiments/libraries/plan.ts';
  import { plural } from '../../../util/plural.ts';
  import { preferences } from '../../app/preferences.svelte.ts';
  import { toasts } from '../../app/toasts.svelte.ts';
  import ModelDialog from '../../model/ModelDialog.svelte';
  import { formatDollars } from '../../../util/format-dollars.ts';
  import type { LibraryExperiment } from './library-experiment.svelte.ts';

  const { experiment }: { experiment: LibraryExperiment } = $props();
  const { plan } = $derived(experiment);

  let isChoosing = $state(false);
  let chosen = $state.raw(preferences.value.model);
  const auditor = $derived.by((): Agent | null => {
    const choice = chosen ?? plan.implementers[0]?.choice;
    return choice ? { label: choice.model, choice } : null;
  });

  const addition = $derived<Partial<Plan>>(plan.auditor ? { revises: true } : { auditor });
  const sizes = $derived(plan.tasks.map(({ problems }) => problems.length));
  const [now, then] = $derived([forecast(plan, sizes), forecast({ ...plan, ...addition }, sizes)]);
  const price = $derived(
    then.unpriced.length > 0
      ? 'Its cost is unknown'
      : `At a guess it costs up to ${formatDollars(then.cost - now.cost)}`,
  );

  async function add(): Promise<void> {
    const added = addition;
    await experiment.open.amend((document) => ({ ...document, plan: { ...document.plan, ...added } }));
    void experiment.open.run();
  }
</script>

{#if !plan.auditor && then.audits > 0}
  <div class="card">
    <div class="row wrap">
      <p class="grow">Audit up to {plural(then.audits, 'solution')}. {price}, within the same cap.</p>
      <button class="button" onclick={() => (isChoosing = true)}>Auditor: {auditor?.label}</button>
      <button class="button primary" disabled={!experiment.open.canRun} onclick={() => toasts.showIfFails(add)}>
        Audit
      </button>
    </div>
  </div>
{:else if !plan.revises && then.revisions > 0}
  <div class="card">
    <div class="row wrap">
      <p class="grow">
        Give each designer the findings from every other problem, and try its revised library on the rest: {plural(
          then.revisions,
          'revision',
        )}
        and {plural(then.retrials, 'trial')}. {price}, within the same cap.
      </p>
      <button class="button primary" disabled={!experiment.open.canRun} onclick={() => toasts.showIfFails(add)}>
        Revise
      </button>
    </div>
  </div>
{/if}

{#if isChoosing}
  <ModelDialog
    choice={auditor?.choice ?? null}
    onsave={(choice) => (chosen = choice)}
    onclose={() => (isChoosing = false)}
  />
{/if}

<style>
  p {
    min-width: 240px;
  }
</style>
