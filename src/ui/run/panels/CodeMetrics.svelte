<script lang="ts">
  import { untrack } from 'svelte';
  import { isAcceptance } from '../../../run/acceptance/files.ts';
  import { readFiles } from '../../../run/contents.ts';
  import { BUILDER } from '../../../run/settings.ts';
  import { LANGUAGE_NAMES, METRIC_NAMES, SCORED } from '../../../scoring/metrics.ts';
  import { isWorthReading } from '../../../scoring/sources.ts';
  import { toasts } from '../../app/toasts.svelte.ts';
  import { detectLanguage } from '../../../engine/language.ts';
  import { measureDraft } from '../../measure/measure-draft.svelte.ts';
  import { Measuring } from '../../measure/measuring.svelte.ts';
  import { formatWhole } from '../../parts/format.ts';
  import { getRun } from '../run-view.svelte.ts';

  const run = getRun();
  const tree = $derived(run.state.files);
  const isBuild = $derived(run.state.settings.role === BUILDER);
  // Another role's files include what it was given, such as a library, which is not its work.
  const language = $derived(isBuild ? detectLanguage([...tree.keys()]) : null);
  const read = (): Promise<Map<string, string>> =>
    readFiles(
      new Map(
        [...tree].filter(
          ([path]) =>
            isWorthReading(path) &&
            !isAcceptance(
              untrack(() => run.state),
              path,
            ),
        ),
      ),
      run.session.journal.read,
    );

  const measuring = new Measuring(() => {
    const chosen = language;
    return chosen && read().then((files) => ({ files, language: chosen }));
  });
  const metrics = $derived(measuring.isStale ? null : measuring.result?.metrics);

  async function showLines(): Promise<void> {
    measureDraft.solution.open(await read());
    location.hash = '#/measure';
  }
</script>

{#if language}
  <section aria-label="Metrics">
    <h3>{LANGUAGE_NAMES[language]} metrics, without the tests</h3>
    {#if metrics}
      <dl>
        {#each SCORED as key (key)}
          <dt>{METRIC_NAMES[key]}</dt>
          <dd>{formatWhole(metrics[key])}</dd>
        {/each}
      </dl>
      <p><button class="link" onclick={() => toasts.showIfFails(showLines)}>See the metrics line by line</button></p>
    {:else}
      <p class="muted">{measuring.isStale ? 'Measuring…' : measuring.problem}</p>
    {/if}
  </section>
{/if}
