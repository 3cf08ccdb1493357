<script lang="ts">
  import Play from '@lucide/svelte/icons/play';
  import OtherDrafts from '../parts/OtherDrafts.svelte';
  import { BUILT_IN_SPECS } from '../../experiments/benchmarks/built-in.ts';
  import { ASSUMED, forecastBenchmark } from '../../experiments/benchmarks/forecast.ts';
  import { HUMANEVAL } from '../../experiments/benchmarks/grid.ts';
  import { requireParsable } from '../../experiments/benchmarks/hidden-folder.ts';
  import { METHOD_NAMES, METHODS } from '../../experiments/benchmarks/methods.ts';
  import { newBenchmark, whyNotRunnable, type BenchmarkPlan } from '../../experiments/benchmarks/plan.ts';
  import { messageOf } from '../../util/message-of.ts';
  import { plural } from '../../util/plural.ts';
  import { loadEngine } from '../app/lazy.ts';
  import { experimentHref } from '../app/hrefs.ts';
  import AgentList from '../experiments/AgentList.svelte';
  import CostForecast from '../experiments/CostForecast.svelte';
  import { storeNewExperiment } from '../../engine/experiments/stored.ts';
  import LimitFields from '../experiments/LimitFields.svelte';
  import { readExperimentLimits } from '../experiments/limits.ts';
  import { OpenExperiment } from '../experiments/open-experiment.svelte.ts';
  import { formatCount } from '../parts/format.ts';
  import NumberField from '../parts/NumberField.svelte';
  import { benchmarkDraft as draft } from './benchmark-draft.svelte.ts';
  import TaskFields from './TaskFields.svelte';

  const { form } = draft;
  const opened = draft.files.value;
  const offered = $derived([...BUILT_IN_SPECS, ...opened.specs]);
  const problems = $derived($state.snapshot(opened.humaneval?.problems ?? []));

  const plan = $derived.by((): BenchmarkPlan => {
    const { models, judges, seeds } = $state.snapshot(form);
    const tasks = $state.snapshot(offered).filter(({ name }) => form.tasks.includes(name));
    return {
      tasks,
      problems: problems.slice(0, form.first ?? Infinity),
      methods: METHOD_NAMES.filter((method) => form.methods.includes(method)),
      models,
      judge: (tasks.length > 0 && judges[0]) || null,
      seeds: seeds ?? 0,
    };
  });
  const refusal = $derived(
    opened.humaneval && form.first !== null && !(Number.isInteger(form.first) && form.first > 0)
      ? 'The number of problems must be a whole number from 1, or empty for all.'
      : whyNotRunnable(plan),
  );
  const expected = $derived(forecastBenchmark(plan));
  const size = $derived([plural(expected.runs, 'run'), expected.judgings > 0 && plural(expected.judgings, 'judging')]);
  const usualTitle = $derived(
    [...plan.tasks.map(({ name }) => name), ...(plan.problems.length > 0 ? [HUMANEVAL] : [])].join(', ').slice(0, 80),
  );

  let isStarting = $state(false);
  let problem = $state('');

  async function start(): Promise<void> {
    [isStarting, problem] = [true, ''];
    try {
      const document = newBenchmark(plan, readExperimentLimits(form.limits));
      const engine = await loadEngine();
      for (const { hiddenTests } of document.plan.tasks)
        if (hiddenTests) await requireParsable(hiddenTests, engine.syntax);
      const id = await storeNewExperiment(engine, form.title.trim() || usualTitle, document);
      void (await OpenExperiment.get(id)).run();
      form.title = '';
      location.hash = experimentHref(id, 'benchmarks');
    } catch (error) {
      problem = messageOf(error);
    }
    isStarting = false;
  }
</script>

<svelte:head><title>New benchmark · Tabwright</title></svelte:head>

<main class="page">
  <fieldset class="form" disabled={isStarting}>
    <h1>New benchmark</h1>
    <OtherDrafts of={draft.typed} />
    <TaskFields {offered} />

    <section class="card" aria-label="Methods">
      <div class="row">
        <h2 class="grow">Methods</h2>
        <button class="link" onclick={() => (form.methods = [...METHOD_NAMES])}>Choose all</button>
      </div>
      <div class="fields">
        {#each METHOD_NAMES as method (method)}
          <label class="row choice">
            <input type="checkbox" value={method} bind:group={form.methods} />
            <span>{METHODS[method].title} <small class="hint">{METHODS[method].description}</small></span>
          </label>
        {/each}
      </div>
    </section>

    <section class="card" aria-label="Models">
      <h2>Models</h2>
      <AgentList
        role="model"
        title="Builders"
        hint="each runs every method; the paper’s window was 8,192"
        bind:agents={form.models}
      />
      {#if plan.tasks.length > 0}
        <AgentList
          role="judge"
          title="Judge"
          hint="gives Features %; it can be added later"
          most={1}
          bind:agents={form.judges}
        />
      {/if}
    </section>

    <section class="card" aria-label="Size and cost">
      <div class="fields roomy">
        <label class="field">
          <span>Name</span><input class="input" maxlength="120" placeholder={usualTitle} bind:value={form.title} />
        </label>
        <NumberField label="Seeds" hint="Repeats. An interval takes two or more." bind:value={form.seeds} />
        <LimitFields bind:limits={form.limits} />
      </div>
      <div class="row wrap closing">
        <CostForecast {refusal} {size} {expected} cap={form.limits.maxCost}>
          {formatCount(ASSUMED.spec.input)} tokens in and {formatCount(ASSUMED.spec.output)} out for L2MAC on a spec, and
          {formatCount(ASSUMED.problem.input)} and {formatCount(ASSUMED.problem.output)} for a HumanEval problem.
        </CostForecast>
        <button class="button primary" disabled={refusal !== null} onclick={start}><Play /> Start</button>
      </div>
      {#if problem}<p class="note bad" role="alert">{problem}</p>{/if}
    </section>
  </fieldset>
</main>
