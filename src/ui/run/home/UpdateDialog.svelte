<!-- What a folder would change in the run. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { applyUpdate, type Offer, type Update } from '../../../engine/home/update.ts';
  import { plural } from '../../../util/plural.ts';
  import { loadEngine } from '../../app/lazy.ts';
  import { toasts } from '../../app/toasts.svelte.ts';
  import Dialog from '../../parts/Dialog.svelte';
  import { getRun } from '../run-view.svelte.ts';
  import TextDiff from './TextDiff.svelte';

  const { update, onclose }: { update: Update; onclose: () => void } = $props();
  const run = getRun();
  const { offers, held } = untrack(() => update);
  const isTaken = $state(offers.map(({ doubt }) => doubt === null));
  const taken = $derived(offers.filter((_, at) => isTaken[at]));
  const changeOf = ({ hash, seen }: Offer): string => (hash === null ? 'deleted' : seen === null ? 'new' : 'changed');

  let shown = $state.raw<Offer | null>(null);
  const textOf = async (hash: string | null): Promise<string | null> =>
    hash && (update.contents.get(hash) ?? run.session.journal.read(hash));

  async function apply(): Promise<void> {
    const wasComplete = run.summary.status === 'complete';
    await applyUpdate(run.session, update, taken, (await loadEngine()).stores.copies);
    toasts.show(`${plural(taken.length, 'file')} came in.`);
    if (wasComplete) void run.session.run();
  }
</script>

<Dialog
  title="Update from a folder"
  action={taken.length > 0 ? { label: `Bring in ${plural(taken.length, 'file')}`, run: apply } : undefined}
  {onclose}
>
  <p>
    {offers.length > 0
      ? 'These come in as your own edits. What they replace stays in the run’s history.'
      : 'The folder has no change to bring in.'}
  </p>
  <ul>
    {#each offers as offer, at (offer.path)}
      <li class="row wrap">
        <label class="row choice">
          <input type="checkbox" bind:checked={isTaken[at]} />
          <span>
            <code>{offer.path}</code>
            <small class={{ warn: offer.doubt }}>{changeOf(offer)}{offer.doubt ? `, but ${offer.doubt}` : ''}</small>
          </span>
        </label>
        <button
          type="button"
          class="link"
          aria-expanded={shown === offer}
          onclick={() => (shown = shown === offer ? null : offer)}
        >
          Compare
        </button>
        {#if shown === offer}
          <div class="field">
            {#await Promise.all([textOf(offer.seen), textOf(offer.hash)]) then [here, there]}<TextDiff
                {here}
                {there}
              />{/await}
          </div>
        {/if}
      </li>
    {/each}
    {#each held as [path, reason] (path)}<li class="muted"><code>{path}</code> stays out: {reason}.</li>{/each}
  </ul>
  {#if taken.length < offers.length}<small>A later patch may not apply to a file that you leave unticked.</small>{/if}
</Dialog>

<style>
  .field {
    width: 100%;
  }

  ul {
    display: grid;
    gap: 6px;
    overflow-wrap: anywhere;
  }
</style>
