<!-- What follows from the chosen model and kind of project. -->
<script lang="ts">
  import { kindNamed } from '../../kinds/index.ts';
  import { providerById } from '../../models/providers.ts';
  import { GUESSED_PRICE, isHosted } from '../../models/rates.ts';
  import { PACKAGE_NAMES } from '../../runtimes/node/bundled.ts';
  import { containerUse, mayUseContainers } from '../app/container-use.svelte.ts';
  import { preferences } from '../app/preferences.svelte.ts';
  import { formatCount, formatPrice } from '../parts/format.ts';
  import { projectDraft } from './project-draft.svelte.ts';
  import { specDraft } from './spec-draft.svelte.ts';

  const { model, defaults } = $derived(preferences.value);
  const { name: kind, wording } = $derived(kindNamed(defaults.kind));
</script>

{#if model}
  <small>
    {providerById(model.provider).name}, {formatCount(model.window)} window,
    {#if model.price}
      {formatPrice(model.price)} for a million tokens.
    {:else if isHosted(model) && specDraft.maxCost !== null}
      no known price, so the cap counts a high guess: {formatPrice(GUESSED_PRICE)} for a million tokens. Enter the real price
      with the model.
    {:else if defaults.maxCalls === null}
      no known price and no call limit, so nothing caps this run.
    {:else}
      no known price, so the run pauses after {defaults.maxCalls} calls rather than at the cap.
    {/if}
  </small>
{/if}
{#if wording.note}
  <small>
    {wording.note}
    {#if mayUseContainers(kind)}
      {#if containerUse.isExpected({ kind, embeddedOnly: projectDraft.staysOffNetwork })}
        It runs in WebContainers, which load from StackBlitz and have network access.
      {:else}
        It runs in the embedded runtime, whose only packages are {PACKAGE_NAMES}.
      {/if}
      <a href="#/settings">Change</a>
    {/if}
  </small>
{/if}
