<!-- What the screens of both kinds of experiment share: its state, its spending, and the ways to go on. -->
<script lang="ts">
  import Pause from '@lucide/svelte/icons/pause';
  import Play from '@lucide/svelte/icons/play';
  import Square from '@lucide/svelte/icons/square';
  import type { Snippet } from 'svelte';
  import { membersOf, withModel, type Member } from '../../experiments/agents.ts';
  import { jobId } from '../../experiments/job.ts';
  import type { ModelChoice } from '../../run/settings.ts';
  import { plural } from '../../util/plural.ts';
  import { fileNameFor } from '../../sharing/project-zip.ts';
  import { loadStores } from '../app/lazy.ts';
  import { toasts } from '../app/toasts.svelte.ts';
  import { HOW_RECORDED, RECORDED_EXPERIMENT } from '../gallery/recordings.ts';
  import ModelDialog from '../model/ModelDialog.svelte';
  import { download } from '../parts/download.ts';
  import { formatDollars } from '../../util/format-dollars.ts';
  import Menu from '../parts/Menu.svelte';
  import { zipExperiment } from '../../engine/experiments/stored.ts';
  import KeyDialog from './KeyDialog.svelte';
  import LimitsDialog from './LimitsDialog.svelte';
  import type { OpenExperiment } from './open-experiment.svelte.ts';

  interface Props {
    experiment: OpenExperiment;
    /** Such as “3 of 10 trials”. */
    progress: string;
    isComplete: boolean;
    exports: Snippet;
    children: Snippet;
  }
  const { experiment, progress, isComplete, exports, children }: Props = $props();
  $effect(() => experiment.follow());

  let dialog = $state<'limits' | 'key' | null>(null);
  const { row, document, driver, interruption, spent, done, jobs } = $derived(experiment);
  const members = $derived(membersOf(document));
  const atFault = $derived(members.filter(({ agent }) => jobId(agent.choice) === jobId(interruption?.model)));
  let changing = $state.raw<Member | null>(null);

  async function change(member: Member, choice: ModelChoice): Promise<void> {
    await experiment.amend((latest) => withModel(latest, member, choice, experiment.results));
    void experiment.run();
  }

  const LOOKS = { paused: ['Paused', ''], budget: ['Cap reached', 'warn'], error: ['Needs attention', 'bad'] };
  const [status, tone] = $derived.by(() => {
    if (driver) return ['Running', 'active'];
    if (row.id === RECORDED_EXPERIMENT) return ['Recorded', ''];
    if (row.received) return [isComplete ? 'Received' : 'Received, unfinished', ''];
    return isComplete ? ['Complete', 'good'] : LOOKS[interruption?.reason ?? 'paused'];
  });

  const spending = $derived.by(() => {
    const { maxCost } = document.limits;
    const priced = `${formatDollars(spent.cost)} spent${maxCost === null || row.received ? '' : ` of ${formatDollars(maxCost)}`}`;
    const unpriced = `${plural(spent.unpricedCalls, 'call')} of unknown cost`;
    return spent.unpricedCalls === 0 ? priced : spent.cost === 0 ? unpriced : `${priced}, and ${unpriced}`;
  });

  async function save(): Promise<void> {
    const { zip, places } = await zipExperiment(await loadStores(), { ...row, document }, 'others');
    download(`${fileNameFor(row.title)}.experiment.zip`, zip);
    if (places) toasts.showNotice(`The zip is without the secrets in ${places}.`);
  }
</script>

<svelte:head><title>{row.title} · Tabwright</title></svelte:head>

<main class="page">
  <div class="wide">
    <header>
      <div class="row wrap">
        <div class="row name">
          <h1 class="clipped">{row.title}</h1>
          <span class={['badge', tone]} data-testid="status">{status}</span>
        </div>
        {#if driver === 'this-tab' && experiment.isPausing}
          <button
            class="button"
            title="Stop at once, and drop the replies that are streaming"
            onclick={() => experiment.stop()}
          >
            <Square /> Stop now
          </button>
        {:else if driver === 'this-tab'}
          <button class="button" title="Pause after the steps under way" onclick={() => experiment.pause()}>
            <Pause /> Pause
          </button>
        {:else if experiment.canRun && !isComplete}
          <button class="button primary" onclick={() => experiment.run()}><Play /> Resume</button>
        {/if}
        {@render exports()}
        <Menu
          label="More actions"
          items={[
            { text: 'Save with all its runs', run: () => toasts.showIfFails(save) },
            experiment.canRun && { text: 'Change cap and concurrency…', run: () => (dialog = 'limits') },
            ...(experiment.canRun ? members : []).map((member) => ({
              text: `Change the ${member.role} ${member.agent.label}…`,
              run: () => (changing = member),
            })),
          ]}
        />
      </div>
      <div class="row wrap muted">
        {#if done < jobs.length}<progress aria-label="Progress" value={done} max={jobs.length}></progress>{/if}
        <span data-testid="progress">
          {progress} · {spending}
        </span>
      </div>
    </header>

    {#if row.id === RECORDED_EXPERIMENT}
      <p class="note">
        This is a recording of {HOW_RECORDED}. Its token counts are estimates. With one attempt at three problems, it
        shows how the tool works, and not which library is better.
      </p>
    {:else if row.received}
      <p class="note">This experiment came from a file, and is read-only. Its results are the file’s word.</p>
    {:else if driver === 'another-tab'}
      <p class="note" role="status">Another tab is running this experiment. You are watching it.</p>
    {:else if interruption && interruption.reason !== 'paused'}
      <div class={['note row wrap', tone]} role="alert">
        <p class="grow">{interruption.message}</p>
        {#if interruption.reason === 'budget'}
          <button class="button" onclick={() => (dialog = 'limits')}>Raise the limit</button>
        {:else if interruption.needsKey}
          <button class="button" onclick={() => (dialog = 'key')}>Change the key</button>
        {/if}
        {#each atFault as member (member)}
          <button class="button" onclick={() => (changing = member)}>Change the {member.role}…</button>
        {/each}
      </div>
    {/if}
    {@render children()}
  </div>
</main>

{#if dialog === 'limits'}
  <LimitsDialog {experiment} onclose={() => (dialog = null)} />
{:else if dialog === 'key' && interruption?.model}
  <KeyDialog
    baseUrl={interruption.model.baseUrl}
    onsave={() => void experiment.run()}
    onclose={() => (dialog = null)}
  />
{/if}
{#if changing}
  {const member = $derived(changing)}
  <ModelDialog
    choice={member.agent.choice}
    label="Save and resume"
    onsave={(choice) => change(member, choice)}
    onclose={() => (changing = null)}
  />
{/if}

<style>
  header {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 4px;
  }

  .name {
    flex: 1 1 260px;
    min-width: 0;
  }

  [role='alert'] p {
    flex-basis: 240px;
  }
</style>
