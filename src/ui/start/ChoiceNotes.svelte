<!-- What follows from the chosen model and kind of project. -->
<script lang="ts">
  import { providerById } from '../../models/providers.ts';
  import { PACKAGE_NAMES } from '../../runtimes/node/package-names.ts';
  import { containerUse } from '../app/container-use.svelte.ts';
  import { preferences } from '../app/preferences.svelte.ts';
  import { formatCount, formatPrice } from '../parts/format.ts';

  const { model, defaults } = $derived(preferences.value);
  const { domain } = $derived(defaults);
</script>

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
{:else if domain === 'book'}
  <small>
    An outline, then the chapters in order. The model also reviews each chapter for contradictions. You leave with
    Markdown or an EPUB.
  </small>
{/if}
