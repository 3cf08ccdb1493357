<script lang="ts">
  import type { Attachment } from 'svelte/attachments';
  import { loadBook, type Book } from '../book.ts';
  import { partsWithNotes } from '../footnotes.ts';
  import { countWords } from '../words.ts';
  import { plural } from '../../../util/plural.ts';
  import { renderMarkdown } from '../markdown.ts';
  import type { PaneProps } from '../../kind.ts';

  const { files, read, onexport, onerror }: PaneProps = $props();

  let book = $state.raw<Book | null>(null);
  $effect(() => {
    let isLatest = true;
    loadBook(files, read).then((loaded) => isLatest && (book = loaded), onerror);
    return () => (isLatest = false);
  });

  let chosen = $state(0);
  let scroller = $state<HTMLElement>();
  const chapters = $derived(book ? partsWithNotes(book) : []);
  const at = $derived(Math.min(chosen, chapters.length - 1));
  const text = $derived(chapters[at]?.text ?? '');
  const words = $derived(chapters.reduce((sum, each) => sum + countWords(each.text), 0));

  function turnTo(index: number): void {
    chosen = index;
    scroller?.scrollTo(0, 0);
  }

  /** Following the link itself would change the page's route. */
  function goToNote(event: Event, note: HTMLElement | null): void {
    event.preventDefault();
    if (note) Object.assign(note, { tabIndex: -1 }).focus();
  }

  const showing =
    (markdown: string): Attachment<HTMLElement> =>
    (element) => {
      element.replaceChildren(renderMarkdown(markdown));
      for (const link of element.querySelectorAll('a'))
        if (link.role === null) Object.assign(link, { target: '_blank', rel: 'noreferrer' });
        else link.onclick = (event) => goToNote(event, element.querySelector(link.hash));
    };
</script>

{#if chapters.length === 0}
  <div class="empty"><p>Chapters appear here as they are written.</p></div>
{:else}
  <div class="row wrap bar">
    <select class="input fitted" aria-label="Chapter" bind:value={() => at, turnTo}>
      {#each chapters as { id, number, title }, index (id)}<option value={index}>
          {number === null ? '' : `${number}. `}{title}
        </option>{/each}
    </select>
    <small class="grow clipped">{plural(book?.chapters.length ?? 0, 'chapter')}, {plural(words, 'word')}</small>
    <button class="button" onclick={() => onexport('md')}>Export Markdown</button>
  </div>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls) -->
  <div class="pane-body" role="region" aria-label="Text of the chapter" tabindex="0" bind:this={scroller}>
    <article lang={book?.language} dir="auto" {@attach showing(text)}></article>
    <nav class="row" aria-label="Chapters" data-repeats>
      {#if at > 0}<button class="button" onclick={() => turnTo(at - 1)}>Previous chapter</button>{/if}
      <span class="grow"></span>
      {#if at < chapters.length - 1}<button class="button" onclick={() => turnTo(at + 1)}>Next chapter</button>{/if}
    </nav>
  </div>
{/if}

<style>
  .bar {
    padding: 6px 8px;
    border-bottom: 1px solid var(--line);
  }

  select.fitted {
    max-width: 260px;
  }

  article,
  nav {
    max-width: 640px;
    margin-inline: auto;
    padding: 24px 28px;
  }

  article {
    font:
      16px/1.65 Charter,
      Georgia,
      'Noto Serif',
      serif;
    overflow-wrap: anywhere;
  }

  article :global {
    :is(p, ul, ol, pre, table, blockquote) {
      margin-block: 0.9em;
    }

    h1 {
      margin-block: 0.4em 0.9em;
      font-size: 26px;
      line-height: 1.25;
    }

    :is(h2, h3) {
      margin-top: 1.4em;
      font-size: 19px;
    }

    :is(ul, ol) {
      padding-left: 1.6em;
      list-style: revert;
    }

    blockquote {
      margin-inline: 0;
      padding-left: 1em;
      border-left: 3px solid var(--line);
    }

    sup {
      line-height: 0;
    }

    aside {
      font-size: 14px;
    }

    aside:first-of-type {
      margin-top: 2em;
      border-top: 1px solid var(--line);
    }

    table {
      border-collapse: collapse;
    }

    :is(th, td) {
      padding: 3px 12px;
      border: 1px solid var(--line);
      overflow-wrap: normal;
    }

    hr {
      margin-block: 1.6em;
      border: 0;
      border-top: 1px solid var(--line);
    }
  }
</style>
