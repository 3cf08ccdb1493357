<script lang="ts">
  import type { EventOf } from '../../run/events.ts';
  import { titleOf } from '../../run/spec.ts';
  import { kindNamed } from '../../kinds/index.ts';
  import { customOf } from '../parts/custom.ts';
  import { formatCount } from '../parts/format.ts';
  import { specDraft } from '../start/spec-draft.svelte.ts';

  const { started }: { started: EventOf<'started'> } = $props();
  const { spec, settings } = $derived(started);
  const { kind, maxInstructions, model, program = [] } = $derived(settings);
  const custom = $derived(customOf(settings));

  function use(): void {
    specDraft.useLink(spec, settings, custom);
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
      {`Someone shared this spec for a ${custom ? 'custom' : kindNamed(kind).label} project. They used ${model.model} with a ${formatCount(model.window)} window, and ${maxInstructions === null ? 'any number of' : `at most ${maxInstructions}`} steps. You build it with your own model and your own cap.`}
    </p>
    <pre class="card">{spec}</pre>
    {#if custom}
      <p class="muted">It comes with these prompts, which take the place of your own on the Start screen.</p>
      <h2>Prompt for planning</h2>
      <pre class="card">{custom.planner}</pre>
      <h2>Prompt for each step</h2>
      <pre class="card">{custom.builder}</pre>
      <p><strong>Tools:</strong> {custom.tools?.join(', ') ?? 'all that its checker supports'}</p>
    {/if}
    {#if program.length > 0}
      <h2>The sender’s plan</h2>
      {#each program as instruction, index (index)}<p class="prose">
          <strong>{index + 1}.</strong>
          {instruction}
        </p>{/each}
    {/if}
  </div>
</main>
