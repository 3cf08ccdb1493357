<!-- Code to edit, or, given its costs, formatted code with what each line adds. -->
<script lang="ts">
  import { onMount, untrack } from 'svelte';
  import type { MeasuredFile, Scored } from '../../scoring/metrics.ts';
  import { createEditor, editor, languageOf, Range } from '../run/editor/monaco.ts';
  import { followTheme } from '../run/editor/theme.svelte.ts';

  interface Props {
    label: string;
    path: string;
    text: string;
    costs?: MeasuredFile['costs'];
    shaded?: Scored;
    onedit?: (text: string) => void;
  }
  const { label, path, text, costs, shaded = 'sloc', onedit }: Props = $props();

  const SHADES = 3;
  /** Only the lines near the view are decorated, however long the file. */
  const MARGIN_LINES = 100;

  let element: HTMLElement;
  let view = $state.raw<editor.IStandaloneCodeEditor>();
  let firstLine = $state(0);
  let isApplying = false;

  onMount(() => {
    const created = (view = createEditor(element, {
      ariaLabel: `${label}. Press Escape, then Tab, to leave it.`,
      readOnly: !onedit,
      // The costs follow each line, and would be out of sight.
      wordWrap: onedit ? 'off' : 'on',
      wrappingIndent: 'deepIndent',
      placeholder: onedit && 'Paste code here, or drop files, a folder or a zip.',
      dropIntoEditor: { enabled: false },
    }));
    created.onDidChangeModelContent(() => isApplying || onedit?.(created.getValue()));
    created.onDidScrollChange(() => (firstLine = created.getVisibleRanges()[0]?.startLineNumber ?? 0));
    return () => created.dispose();
  });
  followTheme();

  const shownPath = $derived(path);
  $effect(() => {
    const model = view?.getModel();
    if (!model) return;
    editor.setModelLanguage(model, languageOf(shownPath));
    untrack(() => view?.setScrollTop(0));
  });

  $effect(() => {
    if (!view || view.getValue() === text) return;
    isApplying = true;
    view.setValue(text);
    isApplying = false;
  });

  const most = $derived(costs?.[shaded].reduce((a, b) => Math.max(a, b), 0) ?? 0);

  function decorate(
    line: number,
    model: editor.ITextModel,
    all: MeasuredFile['costs'],
  ): editor.IModelDeltaDecoration[] {
    const costOf = (key: Scored): number => all[key][line - 1] ?? 0;
    const parts = Object.entries({ cyc: 'cyc_complex', cog: 'cog_complex', vol: 'halstead_volume' } as const).flatMap(
      ([name, key]) => (costOf(key) > 0 ? `${name}\u00a0+${Math.round(costOf(key))}` : []),
    );
    const shade = shaded === 'sloc' ? costOf(shaded) : Math.ceil((SHADES * costOf(shaded)) / (most || 1));
    const range = new Range(line, 1, line, model.getLineMaxColumn(line));
    const after = { content: `  ${parts.join('  ')}`, inlineClassName: 'line-cost' };
    return [
      ...(parts.length > 0 ? [{ range, options: { after } }] : []),
      ...(shade > 0 ? [{ range, options: { isWholeLine: true, className: `line-shade-${shade}` } }] : []),
    ];
  }

  const from = $derived(Math.max(1, (Math.floor(firstLine / MARGIN_LINES) - 1) * MARGIN_LINES));
  $effect(() => {
    const model = view?.getModel();
    if (!model || !costs) return;
    const length = Math.max(0, Math.min(model.getLineCount() - from + 1, 4 * MARGIN_LINES));
    const decorations = Array.from({ length }, (_, index) => decorate(from + index, model, costs)).flat();
    const collection = view?.createDecorationsCollection(decorations);
    return () => collection?.clear();
  });
</script>

<div bind:this={element}></div>

<style>
  div {
    flex: 1;
    min-height: 0;
  }

  div :global {
    .line-cost.line-cost {
      color: var(--warn);
      font-size: 11px;
      font-style: italic;
    }

    .line-shade-1 {
      background: #e6a01e14;
    }

    .line-shade-2 {
      background: #e6a01e28;
    }

    .line-shade-3 {
      background: #e6a01e40;
    }
  }
</style>
