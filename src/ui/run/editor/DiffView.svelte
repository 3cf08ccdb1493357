<script lang="ts">
  import { onMount } from 'svelte';
  import { toasts } from '../../app/toasts.svelte.ts';
  import { getRun } from '../run-view.svelte.ts';
  import { editor, languageOf, OPTIONS } from './monaco.ts';
  import { shownText } from './shown-text.ts';
  import { followTheme } from './theme.svelte.ts';

  /** `before` and `after` are hashes; a file that is absent has none. */
  const { path, before, after }: { path: string; before?: string; after?: string } = $props();
  const { read } = getRun().session.journal;

  let element: HTMLElement;
  let view = $state.raw<editor.IStandaloneDiffEditor>();

  let shown: editor.IDiffEditorViewModel | null = null;

  function setModels(models: editor.IDiffEditorModel | null): void {
    const old = shown;
    shown = models && (view?.createViewModel(models) ?? null);
    view?.setModel(shown);
    // The diff editor's own options for these do not last.
    view?.getOriginalEditor().updateOptions({ ariaLabel: 'Before the change' });
    view?.getModifiedEditor().updateOptions({ ariaLabel: 'After the change' });
    // Cancels a diff that is under way, which would otherwise throw once its texts are gone.
    old?.dispose();
    old?.model.original.dispose();
    old?.model.modified.dispose();
  }

  onMount(() => {
    view = editor.createDiffEditor(element, {
      ...OPTIONS,
      readOnly: true,
      renderSideBySide: false,
      renderOverviewRuler: false,
      renderGutterMenu: false,
      ignoreTrimWhitespace: false,
      hideUnchangedRegions: { enabled: true },
    });
    return () => {
      setModels(null);
      view?.dispose();
    };
  });
  followTheme();

  $effect(() => {
    const [language, hashes] = [languageOf(path), [before, after]];
    let isLatest = true;
    void toasts.showIfFails(async () => {
      const [original = '', modified = ''] = await Promise.all(hashes.map(async (hash) => hash && read(hash)));
      if (isLatest)
        setModels({
          original: editor.createModel(shownText(path, original).text, language),
          modified: editor.createModel(shownText(path, modified).text, language),
        });
    });
    return () => (isLatest = false);
  });
</script>

<div bind:this={element}></div>

<style>
  div {
    flex: 1;
    min-height: 0;
  }
</style>
