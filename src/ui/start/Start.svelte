<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import Hammer from '@lucide/svelte/icons/hammer';
  import { providerById } from '../../models/providers.ts';
  import type { ModelChoice } from '../../run/settings.ts';
  import { cleanSpec } from '../../run/spec.ts';
  import { PACKAGE_NAMES } from '../../runtimes/node/package-names.ts';
  import { keyFor } from '../../storage/keys.ts';
  import { containerUse } from '../app/container-use.svelte.ts';
  import { DOMAIN_LABELS } from '../app/domain-labels.ts';
  import { loadAhead, loadEngine } from '../app/lazy.ts';
  import { preferences } from '../app/preferences.svelte.ts';
  import { runHref } from '../app/router.svelte.ts';
  import { messageOf } from '../app/toasts.svelte.ts';
  import { readLimits } from '../model/limits.ts';
  import ModelDialog from '../model/ModelDialog.svelte';
  import { formatCount, formatPrice } from '../parts/format.ts';
  import NumberField from '../parts/NumberField.svelte';
  import ProgramEditor from '../parts/ProgramEditor.svelte';
  import { EXAMPLES } from './examples.ts';
  import { specDraft } from './spec-draft.svelte.ts';

  const { model, defaults } = $derived(preferences.value);
  const domain = $derived(defaults.domain);
  const hasSpec = $derived(specDraft.text.trim() !== '');

  let maxCost = $state(preferences.value.defaults.maxCost);
  let planning = $state<'model' | 'review' | 'own'>(
    (specDraft.planning.reviewPlan ?? preferences.value.defaults.reviewPlan) ? 'review' : 'model',
  );
  let ownProgram = $state(['']);
  let modelDialog = $state<'choose' | 'choose-and-build' | null>(null);
  let problem = $state('');
  let isStarting = $state(false);

  $effect(() => {
    if (!hasSpec) return;
    problem = '';
    loadAhead({ domain });
  });

  async function build(choice: ModelChoice | null): Promise<void> {
    [problem, isStarting] = ['', true];
    try {
      const spec = cleanSpec(specDraft.text);
      const chosen = { ...defaults, ...readLimits({ ...defaults, maxCost }), reviewPlan: planning === 'review' };
      const program = planning === 'own' ? ownProgram.flatMap((text) => text.trim() || []) : undefined;
      if (program?.length === 0) throw new Error('Write at least one instruction, or let the model plan.');
      if (!choice || (providerById(choice.provider).keysUrl && !keyFor(choice.baseUrl))) {
        modelDialog = 'choose-and-build';
        return;
      }
      preferences.update({ defaults: chosen });
      const session = await (
        await loadEngine()
      ).create({
        spec,
        settings: { ...chosen, ...specDraft.planning, reviewPlan: chosen.reviewPlan, model: choice },
        program,
      });
      specDraft.planning = {};
      void session.run();
      location.hash = runHref(session.journal.id);
    } catch (error) {
      problem = messageOf(error);
    } finally {
      isStarting = false;
    }
  }

  function useModel(choice: ModelChoice): void {
    preferences.update({ model: choice });
    if (modelDialog === 'choose-and-build') void build(choice);
  }
</script>

<svelte:head><title>Tabwright</title></svelte:head>

<main class="page">
  <div>
    <div>
      <h1>Paste a spec. Leave with a tested codebase.</h1>
      <p class="lead muted">
        Your model plans and writes a Python or Node project, and every change is linted and tested in this tab. Your
        key goes only to your provider, and the generated code cannot reach it.
      </p>
    </div>

    <div class="card">
      <textarea
        class="input spec"
        aria-label="Spec"
        placeholder="Describe what to build. A numbered list of requirements works best."
        bind:value={specDraft.text}
        onkeydown={(event) => event.key === 'Enter' && (event.ctrlKey || event.metaKey) && build(model)}></textarea>

      <div class="examples">
        {#each EXAMPLES as { name, domain: kind, examples } (name)}
          <span class="muted">{name}</span>
          <div class="row wrap">
            {#each examples as { title, spec } (title)}
              <button class="chip" aria-pressed={specDraft.text === spec} onclick={() => specDraft.replace(spec, kind)}>
                {title}
              </button>
            {/each}
          </div>
        {/each}
      </div>
      {#if specDraft.replaced}
        <p>
          <button class="link" onclick={() => specDraft.putBack()}> Put my own spec back </button>
        </p>
      {/if}

      <div class="options">
        <div class="field">
          <label for="domain">Project</label>
          <select id="domain" class="input" bind:value={specDraft.domain}>
            {#each Object.entries(DOMAIN_LABELS) as [value, { name }] (value)}<option {value}>{name}</option>{/each}
          </select>
        </div>
        <div class="field">
          <span>Model</span>
          <button
            class="input row"
            aria-label="Model: {model?.model ?? 'Choose a model'}"
            onclick={() => (modelDialog = 'choose')}
          >
            <span class="grow clipped">{model?.model ?? 'Choose a model'}</span>
            <ChevronDown />
          </button>
        </div>
        <div class="field">
          <label for="planning">Plan</label>
          <select id="planning" class="input" bind:value={planning}>
            <option value="model">The model plans</option>
            <option value="review">I review its plan first</option>
            <option value="own">I write the plan</option>
          </select>
        </div>
        <NumberField label="Spending cap ($)" placeholder="No cap" bind:value={maxCost} />
        <button class="button primary" disabled={isStarting} onclick={() => build(model)}><Hammer /> Build</button>
      </div>
      {#if model}
        <small>
          {providerById(model.provider).name}, {formatCount(model.window)} window,
          {#if model.price}
            {formatPrice(model.price)} for a million tokens.
          {:else if defaults.maxCalls === null}
            no known price and no call limit, so nothing caps this run.
          {:else}
            no known price, so the run pauses after {defaults.maxCalls} calls rather than at the cap.
          {/if}
        </small>
      {/if}
      {#if domain === 'node'}
        <small>
          JavaScript or TypeScript, run
          {#if containerUse.isExpected({ domain })}
            in WebContainers, which load from StackBlitz and have network access.
          {:else}
            in the embedded runtime, whose only packages are {PACKAGE_NAMES}.
          {/if}
          <a href="#/settings">Change</a>
        </small>
      {/if}
      {#if planning === 'own'}<ProgramEditor bind:instructions={ownProgram} />{/if}
      {#if problem}<p class="note bad" role="alert">{problem}</p>{/if}
    </div>
  </div>
</main>

{#if modelDialog}
  <ModelDialog
    choice={model}
    label={modelDialog === 'choose' ? 'Save' : 'Save and build'}
    onsave={useModel}
    onclose={() => (modelDialog = null)}
  />
{/if}

<style>
  h1 {
    font-size: 28px;
    line-height: 1.25;
  }

  .lead {
    max-width: 76ch;
    margin-top: 6px;
    font-size: 14px;
  }

  .spec {
    height: clamp(180px, 38vh, 420px);
    padding: 12px;
    font-size: 14px;
  }

  .examples {
    display: grid;
    grid-template-columns: auto 1fr;
    align-items: baseline;
    gap: 6px 14px;
  }

  .examples .row {
    gap: 6px;
  }

  .chip {
    padding: 2px 10px;
    border: 1px solid var(--line);
    border-radius: 99px;
  }

  .chip:is(:hover, [aria-pressed='true']) {
    border-color: var(--accent);
    background: var(--accent-soft);
  }

  .options {
    display: grid;
    grid-template-columns: 96px minmax(0, 1.5fr) minmax(0, 1.3fr) 120px 96px;
    align-items: end;
    gap: 12px;
    padding-top: 14px;
    border-top: 1px solid var(--line);
  }

  @media (width < 680px) {
    .options {
      grid-template-columns: repeat(2, minmax(0, 1fr));
    }

    .options > .button {
      grid-column: span 2;
    }

    .examples {
      grid-template-columns: 1fr;
    }
  }
</style>
