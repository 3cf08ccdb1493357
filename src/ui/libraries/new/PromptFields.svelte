<script lang="ts">
  import { PROMPTS } from '../../../experiments/libraries/prompts.ts';
  import { experimentDraft as draft } from './experiment-draft.svelte.ts';

  const { form } = draft;
  const shown = $derived([
    [form.prompt, 'With a library'],
    ['none', 'With no library'],
  ] as const);
</script>

<details class="card">
  <summary>
    <strong>Implementer prompts</strong>
    <span class="muted">{form.prompt === 'pressing' ? 'press hard to use the library' : 'minimal'}</span>
  </summary>
  <div class="prompts">
    <div class="row wrap">
      <label class="row">
        <input type="radio" value="pressing" bind:group={form.prompt} /> Press hard to use the library
      </label>
      <label class="row"><input type="radio" value="minimal" bind:group={form.prompt} /> Minimal</label>
    </div>
    {#each shown as [name, label] (name)}
      <label class="field">
        <span>{label}</span>
        <textarea
          class="input"
          rows={name === 'pressing' ? 7 : 3}
          bind:value={() => draft.promptText(name), (text) => (form.prompts[name] = text)}></textarea>
      </label>
      {#if draft.promptText(name) !== PROMPTS[name]}
        <p>
          <button type="button" class="link" onclick={() => (form.prompts[name] = undefined)}>
            Restore this prompt
          </button>
        </p>
      {/if}
    {/each}
    <small>The problem, where the library is, and how solutions are measured are added to each.</small>
  </div>
</details>

<style>
  details {
    display: block;
  }

  .prompts {
    display: grid;
    gap: 12px;
    margin-top: 14px;
  }

  .wrap {
    gap: 8px 18px;
  }
</style>
