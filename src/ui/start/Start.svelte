<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import Hammer from '@lucide/svelte/icons/hammer';
  import { messageOf } from '../../util/message-of.ts';
  import type { ModelChoice } from '../../run/settings.ts';
  import { cleanSpec } from '../../run/spec.ts';
  import { kindNamed, KINDS } from '../../kinds/index.ts';
  import { loadAhead, loadEngine } from '../app/lazy.ts';
  import { acceptanceOf, preferences } from '../app/preferences.svelte.ts';
  import { recordingHref, runHref } from '../app/hrefs.ts';
  import Gallery from '../gallery/Gallery.svelte';
  import { readLimits } from '../../run/limits.ts';
  import { lacksKey } from '../model/lacks-key.ts';
  import { settingsOf } from '../parts/custom.ts';
  import { chosenIn, fileDrops } from '../parts/file-drops.ts';
  import NumberField from '../parts/NumberField.svelte';
  import Failure from '../parts/Failure.svelte';
  import ProgramEditor from '../parts/ProgramEditor.svelte';
  import ChoiceNotes from './ChoiceNotes.svelte';
  import { projectDraft } from './project-draft.svelte.ts';
  import ProjectCard from './ProjectCard.svelte';
  import { CUSTOM, specDraft } from './spec-draft.svelte.ts';
  import SpecSources from './SpecSources.svelte';

  const { model, defaults, examines } = $derived(preferences.value);
  const kind = $derived(specDraft.kind);
  const hasSpec = $derived(specDraft.text.trim() !== '');

  let modelDialog = $state<'choose' | 'choose-and-build' | null>(null);
  let problem = $state('');
  let isStarting = $state(false);
  const canBuild = $derived(!isStarting && !projectDraft.isReading);

  $effect(() => {
    if (!hasSpec) return;
    problem = '';
    loadAhead({ kind, embeddedOnly: projectDraft.staysOffNetwork });
  });

  /** One file that is not a zip is a spec. Anything else is a project. */
  async function open(event: Event, as?: 'project'): Promise<void> {
    const chosen = chosenIn(event);
    const [only, second] = chosen.files;
    if (!only) return;
    const isSpec = !as && !second && !chosen.entries[0]?.isDirectory && !/\.(zip|whl)$/i.test(only.name);
    problem = '';
    try {
      if (!isSpec) await projectDraft.open(chosen);
      else specDraft.useFile(await (await import('../../sharing/spec-file.ts')).readSpec(only));
    } catch (error) {
      problem = messageOf(error);
    }
  }

  async function build(choice: ModelChoice | null): Promise<void> {
    if (!canBuild) return;
    [problem, isStarting] = ['', true];
    try {
      const spec = cleanSpec(specDraft.text);
      const { maxCost, custom, program, plannedBy } = specDraft;
      const { maxInstructions = defaults.maxInstructions } = specDraft.planning;
      const limits = readLimits({ ...defaults, maxCost, maxInstructions });
      if (program?.length === 0) throw new Error('Write at least one instruction, or let the model plan.');
      if (!choice || lacksKey(choice)) {
        modelDialog = 'choose-and-build';
        return;
      }
      const session = await (
        await loadEngine()
      ).create({
        ...projectDraft.chosen?.project,
        spec,
        settings: {
          ...defaults,
          ...limits,
          kind,
          ...(custom && settingsOf(custom)),
          needsApproval: plannedBy === 'review',
          ...(examines && { acceptance: acceptanceOf(preferences.value) }),
          ...(projectDraft.chosen && projectDraft.allowsNetwork && { embeddedOnly: false }),
          model: choice,
        },
        program,
      });
      specDraft.clear();
      projectDraft.chosen = null;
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

<main class="page" {@attach fileDrops(open)}>
  <div>
    <div>
      <h1>Paste a spec. Leave with a tested codebase.</h1>
      <p class="lead muted">
        Your model writes a web app or a Python or Node project, or adds to yours, and every change is linted and tested
        in this tab. Your key goes only to your provider, and the generated code cannot reach it.
        {#if !model}No key? <a href={recordingHref('url-shortener')}>Watch a recorded build</a>.{/if}
      </p>
    </div>

    <div class="card">
      <textarea
        class="input spec"
        aria-label="Spec"
        placeholder={projectDraft.chosen
          ? 'Describe what to add or change. A numbered list of requirements works best.'
          : 'Describe what to build. A numbered list of requirements works best. You can also drop a spec file, a project’s folder or its zip here.'}
        bind:value={specDraft.text}
        onkeydown={(event) => event.key === 'Enter' && (event.ctrlKey || event.metaKey) && build(model)}></textarea>

      {#if projectDraft.isReading}
        <p class="note" role="status">Reading the project…</p>
      {:else if projectDraft.chosen}
        <ProjectCard
          name={projectDraft.chosen.name}
          project={projectDraft.chosen.project}
          onremove={() => (projectDraft.chosen = null)}
        />
      {/if}

      <SpecSources {open} />

      <div class="options">
        <div class="field">
          <label for="kind">Project</label>
          <select id="kind" class="input" bind:value={specDraft.choice}>
            {#each KINDS.filter((each) => !each.needsOwnPrompts) as { name, label } (name)}<option value={name}>
                {label}
              </option>{/each}
            <option value={CUSTOM}>Custom</option>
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
          <select id="planning" class="input" bind:value={specDraft.plannedBy}>
            <option value="model">The model plans</option>
            <option value="review">I review its plan first</option>
            <option value="own">I write the plan</option>
          </select>
        </div>
        <NumberField label="Spending cap ($)" placeholder="No cap" bind:value={specDraft.maxCost} />
        <button class="button primary" disabled={!canBuild} onclick={() => build(model)}>
          <Hammer /> Build
        </button>
      </div>
      {#if kindNamed(kind).toolchain}
        <label class="row">
          <input type="checkbox" bind:checked={() => examines, (on) => preferences.update({ examines: on })} />
          <span>Prove each requirement <span class="muted">with an examiner’s tests, and repair what fails</span></span>
        </label>
      {/if}
      <ChoiceNotes />
      {#if specDraft.choice === CUSTOM}
        {#await import('../parts/CustomFields.svelte') then { default: CustomFields }}
          <CustomFields bind:custom={specDraft.own.fields} {kind} onkind={(chosen) => (specDraft.kind = chosen)} />
        {:catch error}
          <p class="note warn" role="alert">{messageOf(error)}</p>
        {/await}
      {/if}
      {#if specDraft.plannedBy === 'own'}
        <div class="field">
          <span>Your plan <small>Each instruction is carried out in a fresh context.</small></span>
          <ProgramEditor bind:instructions={specDraft.planning.plan} />
        </div>
      {/if}
      {#if problem}<p class="note bad" role="alert" {@attach (note) => note.scrollIntoView({ block: 'nearest' })}>
          {problem}
        </p>{/if}
    </div>

    <Gallery />
  </div>
</main>

{#if modelDialog}
  {#await import('../model/ModelDialog.svelte') then { default: ModelDialog }}
    <ModelDialog
      choice={model}
      label={modelDialog === 'choose' ? 'Save' : 'Save and build'}
      onsave={useModel}
      onclose={() => (modelDialog = null)}
    />
  {:catch error}
    <Failure title="The list of models could not be shown" {error} />
  {/await}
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
    height: clamp(130px, 19vh, 400px);
    padding: 12px;
    font-size: 14px;
  }

  .options {
    display: grid;
    grid-template-columns: 108px minmax(0, 1.5fr) minmax(0, 1.3fr) 120px 96px;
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
  }
</style>
