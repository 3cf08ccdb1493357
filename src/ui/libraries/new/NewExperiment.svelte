<script lang="ts">
  import Play from '@lucide/svelte/icons/play';
  import OtherDrafts from '../../parts/OtherDrafts.svelte';
  import { ASSUMED, forecast } from '../../../experiments/libraries/forecast.ts';
  import {
    CONDITION_NAMES,
    CONDITIONS,
    MAX_ATTEMPTS,
    MAX_REPLIES,
    type Condition,
  } from '../../../experiments/libraries/plan.ts';
  import { whyNotRunnable, type Choices } from '../../../experiments/libraries/prepare.ts';
  import {
    admittedIn,
    asBrought,
    readOwnLibrary,
    toTask,
    type OwnLibrary,
  } from '../../../experiments/mine/own-library.ts';
  import { BUILT_IN_TASKS } from '../../../experiments/tasks/built-in.ts';
  import { messageOf } from '../../../util/message-of.ts';
  import { plural } from '../../../util/plural.ts';
  import { loadStores } from '../../app/lazy.ts';
  import { toasts } from '../../app/toasts.svelte.ts';
  import { formatCount } from '../../parts/format.ts';
  import NumberField from '../../parts/NumberField.svelte';
  import { OpenExperiment } from '../../experiments/open-experiment.svelte.ts';
  import CostForecast from '../../experiments/CostForecast.svelte';
  import LimitFields from '../../experiments/LimitFields.svelte';
  import { readExperimentLimits } from '../../experiments/limits.ts';
  import { experimentHref } from '../../app/hrefs.ts';
  import AgentList from '../../experiments/AgentList.svelte';
  import { createExperiment } from './create-experiment.ts';
  import { experimentDraft as draft } from './experiment-draft.svelte.ts';
  import PromptFields from './PromptFields.svelte';
  import TaskPicker from './TaskPicker.svelte';

  const HINTS: Record<Condition, string> = {
    designed: 'A model designs it from the task’s brief.',
    production: 'The task’s real library, such as click.',
    'no-library': 'The standard library alone.',
    mine: 'One that you bring.',
  };

  const { form } = draft;

  let libraries = $state.raw<OwnLibrary[]>([]);
  void toasts.showIfFails(async () => (libraries = (await (await loadStores()).libraries.all()).map(readOwnLibrary)));
  const ownTasks = $derived(
    libraries.filter((own) => admittedIn(own).length > 0).map((own) => [own.id, toTask(own)] as const),
  );
  // An opened task takes the place of a built-in one of the same name.
  const offered = $derived([
    ...new Map([...[...BUILT_IN_TASKS, ...draft.tasks].map((task) => [task.name, task] as const), ...ownTasks]),
  ]);

  const isWhole = (value: number | null, most: number): boolean =>
    Number.isInteger(value) && Number(value) >= 1 && Number(value) <= most;
  const has = (condition: Condition): boolean => form.conditions.includes(condition);
  const canAudit = $derived(form.conditions.some((each) => each !== 'no-library'));
  const canRevise = $derived(has('designed') && form.auditors.length > 0);

  const choices = $derived.by((): Choices => {
    const { designers, implementers, auditors, attempts, trialReplies } = $state.snapshot(form);
    const library = libraries.find(({ id }) => id === form.library);
    return {
      tasks: offered.flatMap(([key, task]) => (form.tasks.includes(key) ? task : [])),
      conditions: CONDITIONS.filter(has),
      library: library ? asBrought(library) : null,
      designers: has('designed') ? designers : [],
      implementers,
      auditor: (canAudit && auditors[0]) || null,
      revises: canRevise && form.revises,
      attempts: attempts ?? 0,
      trialReplies: trialReplies ?? 0,
      prompts: { withLibrary: draft.promptText(form.prompt), withoutLibrary: draft.promptText('none') },
    };
  });
  const refusal = $derived.by(() => {
    if (!isWhole(form.attempts, MAX_ATTEMPTS)) return `Attempts must be a whole number from 1 to ${MAX_ATTEMPTS}.`;
    if (!isWhole(form.trialReplies, MAX_REPLIES))
      return `Replies for a trial must be a whole number from 1 to ${MAX_REPLIES}.`;
    return whyNotRunnable(choices);
  });
  const expected = $derived(
    forecast(
      choices,
      choices.tasks.map(({ problems }) => problems.length),
    ),
  );
  const size = $derived([
    expected.designs > 0 && plural(expected.designs, 'design'),
    plural(expected.trials, 'trial'),
    expected.audits > 0 && `up to ${plural(expected.audits, 'audit')}`,
    expected.revisions > 0 &&
      `${plural(expected.revisions, 'revision')} with ${plural(expected.retrials, 'more trial')}`,
  ]);
  const usualTitle = $derived(
    choices.tasks
      .map(({ name }) => name)
      .join(', ')
      .slice(0, 80),
  );

  let step = $state<string | null>(null);
  let problem = $state('');
  const leaving = new AbortController();
  $effect(() => () => leaving.abort());

  async function start(): Promise<void> {
    [step, problem] = ['Starting', ''];
    try {
      const stated = { title: form.title.trim() || usualTitle, choices, limits: readExperimentLimits(form.limits) };
      const id = await createExperiment(stated, leaving.signal, (text) => (step = text));
      void (await OpenExperiment.get(id)).run();
      form.title = '';
      location.hash = experimentHref(id);
    } catch (error) {
      problem = messageOf(error);
    }
    step = null;
  }
</script>

<svelte:head><title>New experiment · Tabwright</title></svelte:head>

<main class="page">
  <fieldset class="form" disabled={step !== null}>
    <div class="row wrap">
      <h1 class="grow">New experiment</h1>
      <span class="muted">Presets</span>
      <button
        class="button"
        title="Models design libraries, and others use them"
        onclick={() => draft.useDesignBench()}
      >
        LibraryDesignBench
      </button>
      <button
        class="button"
        title="How well models use the production library, with the minimal prompt"
        onclick={() => draft.useLibraryUseBench()}
      >
        LibraryUseBench
      </button>
    </div>

    <OtherDrafts of={draft.typed} />
    <TaskPicker {offered} />

    <section class="card" aria-label="Conditions">
      <h2>What the implementers get</h2>
      <div class="fields">
        {#each CONDITIONS as condition (condition)}
          <label class="row choice">
            <input type="checkbox" value={condition} bind:group={form.conditions} />
            <span>{CONDITION_NAMES[condition]} <small class="hint">{HINTS[condition]}</small></span>
          </label>
        {/each}
      </div>
      {#if has('mine') && choices.tasks.some(({ mine }) => !mine)}
        <div class="row wrap">
          {#if libraries.length > 0}
            <select class="input fitted" aria-label="Your library" bind:value={form.library}>
              <option value={null}>Choose a library</option>
              {#each libraries as { id, name } (id)}<option value={id}>{name}</option>{/each}
            </select>
          {/if}
          <a href="#/libraries/mine">Bring a library</a>
        </div>
      {/if}
    </section>

    <section class="card" aria-label="Models">
      <h2>Models</h2>
      {#if has('designed')}
        <AgentList
          role="designer"
          title="Designers"
          hint="build the libraries, and never see a problem"
          bind:agents={form.designers}
        />
      {/if}
      <AgentList
        role="implementer"
        title="Implementers"
        hint="solve the problems in as little code as they can"
        bind:agents={form.implementers}
      />
      {#if canAudit}
        <AgentList
          role="auditor"
          title="Auditor"
          hint="says what to change in each library; it can be added later"
          most={1}
          bind:agents={form.auditors}
        />
      {/if}
      {#if canRevise}
        <label class="row choice">
          <input type="checkbox" bind:checked={form.revises} /> Let the designers revise from the audit, and score that on
          held-out problems
        </label>
      {/if}
    </section>

    <PromptFields />

    <section class="card" aria-label="Size and cost">
      <div class="fields roomy">
        <label class="field">
          <span>Name</span><input class="input" maxlength="120" placeholder={usualTitle} bind:value={form.title} />
        </label>
        <NumberField label="Attempts" hint="An interval takes two or more." bind:value={form.attempts} />
        <NumberField
          label="Replies for a trial"
          hint="Then it is graded as it stands."
          bind:value={form.trialReplies}
        />
        <LimitFields bind:limits={form.limits} />
      </div>
      <div class="row wrap closing">
        <CostForecast {refusal} {size} {expected} cap={form.limits.maxCost}>
          {formatCount(ASSUMED.trial.input)} tokens in and {formatCount(ASSUMED.trial.output)} out for a trial, and
          {formatCount(ASSUMED.design.input)} and {formatCount(ASSUMED.design.output)} for a design.
        </CostForecast>
        <button class="button primary" disabled={refusal !== null} onclick={start}><Play /> Start</button>
      </div>
      {#if step}<p class="note" role="status">{step}…</p>{/if}
      {#if problem}<p class="note bad" role="alert">{problem}</p>{/if}
    </section>
  </fieldset>
</main>
