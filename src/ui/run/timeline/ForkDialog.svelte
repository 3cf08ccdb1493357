<script lang="ts">
  import { z } from 'zod';
  import { programIsFinished } from '../../../run/state.ts';
  import { followUp } from '../../../engine/steering.ts';
  import { containerUse, mayUseContainers } from '../../app/container-use.svelte.ts';
  import { forgetDraft, keepDraft, readDraft } from '../../app/drafts.svelte.ts';
  import { loadEngine } from '../../app/lazy.ts';
  import { preferences } from '../../app/preferences.svelte.ts';
  import { runHref } from '../../app/hrefs.ts';
  import { readLimits } from '../../../run/limits.ts';
  import { ModelDraft } from '../../model/model-draft.svelte.ts';
  import ModelForm from '../../model/ModelForm.svelte';
  import { custom as customFields, customOf, settingsOf } from '../../parts/custom.ts';
  import CustomFields from '../../parts/CustomFields.svelte';
  import Dialog from '../../parts/Dialog.svelte';
  import { formatDollars } from '../../../util/format-dollars.ts';
  import { getRun } from '../run-view.svelte.ts';

  const { onclose }: { onclose: () => void } = $props();
  const run = getRun();
  run.timeline.stop();

  // Fixed on opening, though a live run moves on behind the dialog.
  const [length, step, isFinished] = [run.length, run.timeline.position + 1, programIsFinished(run.state)];
  // The sender chooses neither the endpoint nor the limits. Nor does a step from before this run was itself forked.
  const fromReceived =
    run.received !== null ||
    run.session.journal.events.slice(length).some((event) => event.type === 'forked' && event.fromReceived);
  // An experiment's run has no cap of its own.
  const { model, ...limits } = run.received
    ? { ...preferences.value.defaults, model: preferences.value.model }
    : { ...run.latest.settings, ...(run.experiment !== null && readLimits(preferences.value.defaults)) };

  let draft = $state.raw(new ModelDraft(model));
  const name = run.draftName('fork');
  const earlier = readDraft(name, z.object({ words: z.string(), custom: customFields.optional() }));
  let words = $state(earlier?.words ?? '');
  const { kind, role, confinement, strategy, maxReplies, overrides } = run.state.settings;
  // A sender's own prompts are used only as the user has seen them here.
  const given = customOf(run.state.settings);
  let custom = $state(given && (earlier?.custom ?? structuredClone(given)));
  keepDraft(name, () => (words || JSON.stringify(custom) !== JSON.stringify(given) ? { words, custom } : null));
  const isOffNetwork =
    mayUseContainers(kind) && !confinement && (fromReceived || run.runtimeChoice.embeddedOnly === true);
  let allowsNetwork = $state(false);

  async function fork(): Promise<void> {
    const { acceptance } = run.latest.settings;
    const settings = {
      ...limits,
      kind,
      role,
      confinement,
      strategy,
      acceptance: acceptance && { ...acceptance, ...(fromReceived && { repairs: preferences.value.repairs }) },
      maxReplies,
      overrides: fromReceived ? undefined : overrides,
      ...(custom && settingsOf($state.snapshot(custom))),
      ...(isOffNetwork && { embeddedOnly: !allowsNetwork }),
      model: await draft.save(),
    };
    if (!preferences.value.model) preferences.update({ model: settings.model });
    const title = `${run.title.replace(/ \(fork\)$/, '')} (fork)`;
    const session = await (
      await loadEngine()
    ).fork(run.session.journal, { title, length, settings, fromReceived, hint: isFinished ? '' : words });
    if (isFinished && words.trim()) await session.steer(followUp(words));
    forgetDraft(name);
    void session.run();
    location.hash = runHref(session.journal.id);
  }

  function close(): void {
    forgetDraft(name);
    onclose();
  }
</script>

<Dialog title="Fork from moment {step}" width={620} action={{ label: 'Fork and build', run: fork }} onclose={close}>
  <p class="muted">
    A new run of your own goes on from here, and this one stays as it is. Its cost starts at zero{limits.maxCost ===
    null
      ? ''
      : `, with a cap of ${formatDollars(limits.maxCost)}`}.
  </p>
  <label class="field">
    <span>{isFinished ? 'What to add or change' : 'Hint for the model'} <span class="muted">(optional)</span></span>
    <textarea class="input" rows="2" bind:value={words}></textarea>
  </label>
  {#if isOffNetwork && containerUse.isWanted({ kind })}
    <label class="row">
      <input type="checkbox" bind:checked={allowsNetwork} /> Let its code use the network, in WebContainers
    </label>
  {/if}
  {#if custom}
    {#if fromReceived}<p class="note warn">These prompts are the sender’s. Read them before you go on.</p>{/if}
    <CustomFields bind:custom {kind} />
  {/if}
  <ModelForm bind:draft />
</Dialog>
