<script lang="ts">
  import Play from '@lucide/svelte/icons/play';
  import Square from '@lucide/svelte/icons/square';
  import splitArguments from 'string-argv';
  import { z } from 'zod';
  import { keepDraft, readDraft } from '../../app/drafts.svelte.ts';
  import { getRun } from '../run-view.svelte.ts';
  import { consoleOf } from './console-run.svelte.ts';

  const run = getRun();
  const { toolchain } = run.kind;
  const scripts = $derived([...run.state.files.keys()].filter((path) => toolchain?.script.test(path)).sort());

  const script = consoleOf(run);
  const { chosen, running, output, ending } = $derived(script);
  const path = $derived(chosen !== null && scripts.includes(chosen) ? chosen : scripts[0]);
  const name = run.draftName('console');
  let [typedArguments, stdin] = $state(readDraft(name, z.tuple([z.string(), z.string()])) ?? ['', '']);
  keepDraft(name, () => (typedArguments || stdin ? [typedArguments, stdin] : null));

  $effect(() => script.show());

  function execute(event: SubmitEvent): void {
    event.preventDefault();
    if (path) void script.execute({ path, args: splitArguments(typedArguments), stdin });
  }
</script>

{#if scripts.length === 0}
  <div class="empty"><p>The project has no script to run yet.</p></div>
{:else}
  <form onsubmit={execute}>
    <div class="row">
      <code>{toolchain?.command}</code>
      <select class="input" aria-label="Script" bind:value={() => path, (value) => (script.chosen = value ?? null)}>
        {#each scripts as each (each)}<option>{each}</option>{/each}
      </select>
      <input
        class="input"
        aria-label="Arguments"
        placeholder="Arguments"
        spellcheck="false"
        bind:value={typedArguments}
      />
      {#if running}
        <button type="button" class="button" aria-label="Stop the script" onclick={() => running?.abort()}>
          <Square /> Stop
        </button>
      {:else}
        <button class="button primary"><Play /> Run</button>
      {/if}
    </div>
    <textarea
      class="input"
      rows="2"
      aria-label="Input"
      placeholder="Input, a line for each answer"
      spellcheck="false"
      bind:value={stdin}></textarea>
  </form>
  {#if running || ending}
    <div class="pane-body output" data-testid="console-output">
      <div>
        <pre>{output}</pre>
        <p class={!ending || ending.exitCode === 0 ? 'muted' : 'bad'} role="status">
          {ending ? (ending.aborted ?? `Exit code ${String(ending.exitCode)}`) : 'Running…'}
        </p>
      </div>
    </div>
  {:else}
    <div class="empty"><p>The script runs on a copy of the files, so what it writes is not kept.</p></div>
  {/if}
{/if}

<style>
  form {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 8px;
    padding: 10px 14px;
    border-bottom: 1px solid var(--line);
  }

  .input {
    font: 12px var(--mono);
  }

  /* Reversed, so that it stays scrolled to its end. */
  .output {
    display: flex;
    flex-direction: column-reverse;
    padding: 10px 14px;
  }

  .output > div {
    margin-bottom: auto;
  }
</style>
