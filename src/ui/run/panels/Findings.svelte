<!-- The failures and caveats of a run, by kind. -->
<script lang="ts">
  import { groupFindings, type Finding } from '../../../run/findings.ts';
  import { numberOf } from '../../../run/state.ts';
  import { formatWhole } from '../../parts/format.ts';
  import { getRun } from '../run-view.svelte.ts';

  const FIRST_SHOWN = 20;

  const { findings }: { findings: Finding[] } = $props();
  const run = getRun();
  let opened = $state<string[]>([]);
</script>

{#each groupFindings(findings) as { label, severity, findings: all }, at (at)}
  {const kind = $derived(all[0]?.kind ?? '')}
  {const shown = $derived(opened.includes(kind) ? all : all.slice(0, FIRST_SHOWN))}
  <section>
    <h3 class={severity === 'failure' ? 'bad' : 'warn'}>{label} <small>{severity}</small></h3>
    <ul>
      {#each shown as { message, path, line, unit, instruction }, index (index)}
        <li>
          {message}
          {#if instruction !== undefined && unit !== 'instruction'}<small>
              (instruction {numberOf(run.state, instruction)})
            </small>{/if}
          {#if path !== undefined && run.state.files.has(path)}
            <button class="link" onclick={() => run.open(path, line ?? 1)}>
              <code>{path}{line ? `:${line}` : ''}</code>
            </button>
          {/if}
        </li>
      {/each}
    </ul>
    {#if shown.length < all.length}
      <p><button class="link" onclick={() => opened.push(kind)}>Show all {formatWhole(all.length)}</button></p>
    {/if}
  </section>
{/each}

<style>
  h3::first-letter {
    text-transform: uppercase;
  }
  h3 small {
    margin-left: 4px;
    font-weight: normal;
  }
  li {
    overflow-wrap: anywhere;
  }
  li + li {
    margin-top: 4px;
  }
  li button {
    text-align: left;
  }
</style>
