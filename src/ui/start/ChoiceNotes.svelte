<!-- What follows from the chosen model and kind of project. -->
<script lang="ts">
  import { lacksFor } from '../../kinds/from-spec.ts';
  import { kindNamed } from '../../kinds/index.ts';
  import { providerById } from '../../models/providers.ts';
  import { GUESSED_PRICE, isHosted } from '../../models/hosted.ts';
  import { containerUse, mayUseContainers } from '../app/container-use.svelte.ts';
  import { preferences } from '../app/preferences.svelte.ts';
  import { formatCount, formatPrice } from '../parts/format.ts';
  import { projectDraft } from './project-draft.svelte.ts';
  import { specDraft } from './spec-draft.svelte.ts';

  const { isWhole }: { isWhole: boolean } = $props();
  const { model, defaults, examines } = $derived(preferences.value);
  const { name: kind, wording, label, toolchain } = $derived(kindNamed(specDraft.kind));
  const hasCap = $derived(Number.isFinite(specDraft.maxCost) && (!model || model.price !== null || isHosted(model)));
</script>

{#if specDraft.text.trim()}
  <small data-testid="choices">
    {[
      `${specDraft.isKindTold ? 'The spec suggests the project' : 'The project is'} “${specDraft.custom ? 'Custom' : label}”.`,
      specDraft.plannedBy === 'review' && 'You review the plan first.',
      toolchain && !examines && 'Requirements are not proven.',
      hasCap && `It spends at most $${String(specDraft.maxCost)}.`,
      !isWhole && 'Options changes that.',
    ]
      .filter(Boolean)
      .join(' ')}
  </small>
{/if}
<!-- A run that the cap cannot hold is told of in any case. -->
{#if model && (isWhole || !hasCap)}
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
{#each lacksFor(specDraft.text, kindNamed(kind)) as lack (lack)}<p class="note warn" role="status">{lack}</p>{/each}
{#if wording.note && (isWhole || specDraft.text.trim())}
  <small>
    {wording.note}
    {#if mayUseContainers(kind)}
      {#if containerUse.isExpected({ kind, embeddedOnly: projectDraft.staysOffNetwork })}
        It runs in WebContainers, which load from StackBlitz and have network access.
      {:else}
        It runs in the embedded runtime, which has no network.
      {/if}
      <a href="#/settings">Change</a>
    {/if}
  </small>
{/if}
