<script lang="ts">
  import type { EventOf } from '../../run/events.ts';
  import { titleOf } from '../../run/spec.ts';
  import { DOMAIN_LABELS } from '../app/domain-labels.ts';
  import { formatCount } from '../parts/format.ts';
  import { specDraft } from '../start/spec-draft.svelte.ts';

  const { started }: { started: EventOf<'started'> } = $props();
  const { spec, settings } = $derived(started);
  const { domain, maxInstructions, reviewPlan, model } = $derived(settings);

  function use(): void {
    specDraft.replace(spec, domain, { maxInstructions, reviewPlan });
    location.hash = '#/';
  }
</script>

<svelte:head><title>{titleOf(spec)} · Tabwright</title></svelte:head>

<main class="page">
  <div>
    <div class="row wrap">
      <h1 class="grow clipped">{titleOf(spec)}</h1>
      <button class="button primary" onclick={use}>Use this spec</button>
    </div>
    <p class="muted prose">
      {`Someone shared this spec for a ${DOMAIN_LABELS[domain].name} project. They used ${model.model} with a ${formatCount(model.window)} window, and ${maxInstructions === null ? 'any number of' : `at most ${maxInstructions}`} instructions. You build it with your own model and your own cap.`}
    </p>
    <pre class="card">{spec}</pre>
  </div>
</main>
