<script lang="ts" module>
  const PARTS = ['Examples', 'Your own files', 'Options'] as const;
  /** They stay as they are while the user looks at another screen. */
  const shown = $state({ Examples: false, 'Your own files': false, Options: false });
</script>

<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import ChevronUp from '@lucide/svelte/icons/chevron-up';
  import Cpu from '@lucide/svelte/icons/cpu';
  import Hammer from '@lucide/svelte/icons/hammer';
  import { messageOf } from '../../util/message-of.ts';
  import type { ModelChoice } from '../../run/settings.ts';
  import { cleanSpec } from '../../run/spec.ts';
  import { loadAhead, loadEngine } from '../app/lazy.ts';
  import { acceptanceOf, preferences } from '../app/preferences.svelte.ts';
  import { recordingHref, runHref } from '../app/hrefs.ts';
  import Gallery from '../gallery/Gallery.svelte';
  import { readLimits } from '../../run/limits.ts';
  import { lacksKey } from '../model/lacks-key.ts';
  import { settingsOf } from '../parts/custom.ts';
  import { chosenIn, fileDrops } from '../parts/file-drops.ts';
  import Failure from '../parts/Failure.svelte';
  import ChoiceNotes from './ChoiceNotes.svelte';
  import Options from './Options.svelte';
  import OwnFiles from './OwnFiles.svelte';
  import { projectDraft } from './project-draft.svelte.ts';
  import ProjectCard from './ProjectCard.svelte';
  import SetAside from './SetAside.svelte';
  import { CUSTOM, specDraft } from './spec-draft.svelte.ts';

  const { model, defaults, examines } = $derived(preferences.value);
  const kind = $derived(specDraft.kind);
  const hasSpec = $derived(specDraft.text.trim() !== '');

  let modelDialog = $state<'choose' | 'choose-and-build' | null>(null);
  let problem = $state('');
  let isStarting = $state(false);
  const canBuild = $derived(!isStarting && !projectDraft.isReading);

  // What the user has written or is about to be held to is not hidden.
  $effect(() => {
    if (specDraft.choice === CUSTOM || specDraft.plannedBy === 'own') shown.Options = true;
  });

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
      if (program?.length === 0) throw new Error('Write at least one step, or let the model plan.');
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
      <h1>Describe it. Leave with tested code.</h1>
      <p class="lead muted">
        Your model writes a web app or a Python or Node project, or adds to yours, and every change is tested in this
        tab. Your key goes only to your provider, and the generated code cannot reach it.
        {#if !model}No key? <a href={recordingHref('habit-tracker')}>Watch a recorded build</a>.{/if}
      </p>
    </div>

    <div class="card">
      <textarea
        class="input spec"
        aria-label="Spec"
        placeholder={projectDraft.chosen
          ? 'Describe what to add or change.'
          : 'Describe what to build, in a paragraph or as a list. You can also drop a spec, or a project’s folder or zip, here.'}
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

      <div class="row wrap">
        <button
          class="link row"
          aria-label="Model: {model?.model ?? 'Choose a model'}"
          onclick={() => (modelDialog = 'choose')}
        >
          <Cpu /><span class="clipped">{model?.model ?? 'Choose a model'}</span>
        </button>
        {#each PARTS as part (part)}
          <button class="link row" aria-expanded={shown[part]} onclick={() => (shown[part] = !shown[part])}>
            {part}{#if shown[part]}<ChevronUp />{:else}<ChevronDown />{/if}
          </button>
        {/each}
        <button class="button primary" disabled={!canBuild} onclick={() => build(model)}><Hammer /> Build</button>
      </div>
      <SetAside />
      {#if shown.Examples}
        <div class="part">
          {#await import('./Examples.svelte') then { default: Examples }}
            <Examples />
          {:catch error}
            <p class="note warn" role="alert">{messageOf(error)}</p>
          {/await}
        </div>
      {/if}
      <div class="part" hidden={!shown['Your own files']}><OwnFiles {open} /></div>
      <div class="part" hidden={!shown.Options}><Options /></div>
      <ChoiceNotes isWhole={shown.Options} />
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
    height: clamp(150px, 26vh, 400px);
    padding: 12px;
    font-size: 14px;
  }

  .wrap {
    gap: 8px 18px;
  }

  .link {
    gap: 4px;
    max-width: 240px;
    min-height: 24px;
  }

  .primary {
    height: 34px;
    margin-left: auto;
    padding-inline: 18px;
  }

  .part:not([hidden]) {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 14px;
    padding-top: 14px;
    border-top: 1px solid var(--line);
  }
</style>
