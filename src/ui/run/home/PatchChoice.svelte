<!-- A patch for a copy that the user has taken home. -->
<script lang="ts">
  import { patchSince } from '../../../engine/home/exported.ts';
  import type { Export } from '../../../run/copies.ts';
  import { plural } from '../../../util/plural.ts';
  import { getRun } from '../run-view.svelte.ts';

  const { exports, ondownload }: { exports: Export[]; ondownload: (since: Export) => void } = $props();
  const run = getRun();
  let since = $derived(exports[0]);
  const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });
</script>

<div class="field">
  <select class="input" aria-label="Changes since" bind:value={since}>
    {#each exports as each (each)}<option value={each}>Since {each.label} of {WHEN.format(each.at)}</option>{/each}
  </select>
  {#if since}
    {const chosen = $derived(since)}
    {#await patchSince(chosen, run.session.journal, run.state) then { paths }}
      <button type="button" class="button" disabled={paths.length === 0} onclick={() => ondownload(chosen)}>
        Download the patch
      </button>
      <small>{paths.length > 0 ? `${plural(paths.length, 'file')} changed.` : 'Nothing has changed since then.'}</small>
    {/await}
  {/if}
</div>
