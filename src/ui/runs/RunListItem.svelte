<script lang="ts">
  import { plural } from '../../util/plural.ts';
  import type { RunRow } from '../../run/store.ts';
  import { loadEngine, loadStores } from '../app/lazy.ts';
  import { runHref } from '../app/hrefs.ts';
  import { toasts } from '../app/toasts.svelte.ts';
  import Dialog from '../parts/Dialog.svelte';
  import { formatDollars } from '../../util/format-dollars.ts';
  import { formatCaveat, formatTime } from '../parts/format.ts';
  import Menu from '../parts/Menu.svelte';
  import { forgetDraftsOf } from '../app/drafts.svelte.ts';
  import StatusBadge from '../parts/StatusBadge.svelte';
  import RenameDialog from './RenameDialog.svelte';

  const { row, isRunning, onchange }: { row: RunRow; isRunning: boolean; onchange: () => unknown } = $props();
  let dialog = $state<'rename' | 'claim' | 'delete' | null>(null);

  const facts = $derived.by(() => {
    const { instructions, tests, errors, caveats, usage, model } = row.summary;
    return [
      formatTime(row.updatedAt),
      row.received && 'received',
      model,
      instructions.total > 0 && `${instructions.finished} of ${plural(instructions.total, 'step')}`,
      tests.passed > 0 && `${plural(tests.passed, 'test')} passing`,
      tests.failed > 0 && `${tests.failed} failing`,
      errors > 0 && plural(errors, 'lint error'),
      ...caveats.map(formatCaveat),
      usage.calls > 0 && usage.cost !== null && formatDollars(usage.cost),
    ].filter(Boolean);
  });

  const save = async (): Promise<void> => (await import('./run-files.ts')).saveStoredRun(row);

  async function claim(): Promise<void> {
    await (await import('../../engine/backup/add-run.ts')).claimRun((await loadStores()).runs, row.id);
    onchange();
  }

  async function remove(): Promise<void> {
    await (await loadEngine()).delete(row.id);
    forgetDraftsOf(row.id);
    onchange();
  }
</script>

<li class="row wrap">
  <a class="grow" href={runHref(row.id)}>
    <strong class="clipped">{row.title}</strong>
    <small>{facts.join(' · ')}</small>
  </a>
  <StatusBadge summary={row.summary} {isRunning} isClaim={row.received?.verified === null} />
  <Menu
    label="Actions for {row.title}"
    items={[
      { text: 'Rename…', run: () => (dialog = 'rename') },
      { text: 'Save the run file', run: () => toasts.showIfFails(save) },
      ...(row.received ? [{ text: 'This run is mine…', run: () => (dialog = 'claim') }] : []),
      { text: 'Delete…', run: () => (dialog = 'delete') },
    ]}
  />

  {#if dialog === 'rename'}
    <RenameDialog id={row.id} title={row.title} onrename={onchange} onclose={() => (dialog = null)} />
  {:else if dialog === 'claim'}
    <Dialog
      title="Is this run your own?"
      width={460}
      action={{ label: 'It is mine', run: claim }}
      onclose={() => (dialog = null)}
    >
      <p class="prose">
        Its results will count as yours, and you can resume it with the model, prompts and limits that it names. If
        someone else made it, fork it instead.
      </p>
    </Dialog>
  {:else if dialog === 'delete'}
    <Dialog
      title="Delete this run?"
      width={420}
      action={{ label: 'Delete', run: remove }}
      onclose={() => (dialog = null)}
    >
      <p class="prose">“{row.title}” and all its files will be removed from this browser. This cannot be undone.</p>
    </Dialog>
  {/if}
</li>

<style>
  a {
    flex-basis: 240px;
  }
</style>
