<!-- A solution, formatted, with what each line costs. One that cannot be measured is shown as it is. -->
<script lang="ts">
  import type { Tree } from '../../../experiments/tree.ts';
  import { isBinary } from '../../../run/binary.ts';
  import { readFiles, type ReadContent } from '../../../run/contents.ts';
  import { messageOf } from '../../../util/message-of.ts';
  import { measure } from '../../../scoring/measure.ts';
  import type { Language, MeasuredFile } from '../../../scoring/metrics.ts';
  import CostEditor from '../../measure/CostEditor.svelte';
  import Waiting from '../../parts/Waiting.svelte';

  interface Props {
    title: string;
    files: Tree;
    language: Language;
    read: ReadContent;
  }
  const { title, files, language, read }: Props = $props();
  let picked = $state(0);

  async function load(tree: Tree): Promise<(Pick<MeasuredFile, 'path' | 'text'> & Partial<MeasuredFile>)[]> {
    const texts = await readFiles(new Map(tree), read);
    const measurement = await measure(texts, language);
    const measured = measurement.metrics ? measurement.files : [];
    const others = [...texts].filter(([path, text]) => !isBinary(text) && !measured.some((file) => file.path === path));
    return [...measured, ...others.map(([path, text]) => ({ path, text }))];
  }
  const tree = $derived(files);
  const loading = $derived(load(tree));
</script>

<section aria-label={title}>
  {#await loading}
    <Waiting text="Formatting…" />
  {:then shown}
    {const file = $derived(shown[picked])}
    <header class="row">
      <h2 class="grow clipped">{title}</h2>
      {#if shown.length > 1}
        <select class="input fitted" aria-label="File" bind:value={picked}>
          {#each shown as { path }, index (path)}<option value={index}>{path}</option>{/each}
        </select>
      {:else}<small>{file?.path}</small>{/if}
    </header>
    {#if file}<CostEditor label={title} {...file} shaded="cog_complex" />{:else}<p class="empty">
        No file was written.
      </p>{/if}
  {:catch error}
    <p class="empty" role="alert">{messageOf(error)}</p>
  {/await}
</section>

<style>
  section {
    display: flex;
    flex-direction: column;
    height: max(420px, 62dvh);
    overflow: hidden;
    border: 1px solid var(--line);
    border-radius: 10px;
    background: var(--surface);
  }

  header {
    min-height: 44px;
    padding: 0 12px;
    border-bottom: 1px solid var(--line);
  }
</style>
