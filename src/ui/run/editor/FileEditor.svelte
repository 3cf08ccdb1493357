<script lang="ts">
  import { onMount } from 'svelte';
  import { saveEdit } from '../../../engine/save-edit.ts';
  import { toasts } from '../../app/toasts.svelte.ts';
  import { getRun } from '../run-view.svelte.ts';
  import { CodeEditor } from './code-editor.ts';
  import { shownText } from './shown-text.ts';
  import { followTheme } from './theme.svelte.ts';

  const { path }: { path: string } = $props();
  const run = getRun();

  let element: HTMLElement;
  let editor = $state.raw<CodeEditor>();
  let shown = $state.raw<{ path: string; isStreaming: boolean }>();

  const hash = $derived(run.state.files.get(path));
  // A write to these is going to be refused, so showing it would only mislead.
  const isProtected = $derived(run.state.locked.has(path) || run.state.handEdited.has(path));
  const streamed = $derived(isProtected ? undefined : run.streaming.get(path));
  const check = $derived(run.state.checkIsCurrent ? run.state.check : null);

  async function save(file: string, typed: string, base: string): Promise<string | null> {
    try {
      const { text, hasClash } = await saveEdit(run.session, file, typed, base);
      const clash = `The model changed the same part of ${file} while you typed. Yours was kept, and its version is in the timeline.`;
      if (hasClash) toasts.showError(clash);
      return text;
    } catch (error) {
      toasts.showError(error);
      return null;
    }
  }

  onMount(() => {
    const created = (editor = new CodeEditor(element, {
      save,
      onEdit: (edited) => run.picked?.path !== edited && run.open(edited),
    }));
    return () => created.dispose();
  });
  followTheme();

  $effect(() => {
    const [target, file, isStreaming, readOnly] = [editor, path, streamed !== undefined, !run.canSteer];
    let isLatest = true;
    const show = (stored: string): void => {
      if (!isLatest) return;
      const { text, isEditable } = shownText(file, stored);
      target?.show(file, text, { isStreaming, readOnly: readOnly || isStreaming || !isEditable });
      shown = { path: file, isStreaming };
    };
    if (streamed !== undefined) show(streamed);
    else if (hash) void toasts.showIfFails(() => run.session.journal.read(hash).then(show));
    return () => (isLatest = false);
  });

  $effect(() => editor?.mark(shown?.isStreaming ? null : check, run.state.proof?.mutation?.survivors ?? []));

  const shownPath = $derived(shown?.path);
  $effect(() => {
    if (run.picked?.line && run.picked.path === shownPath) editor?.goTo(run.picked.line);
  });

  function onkeydown(event: KeyboardEvent): void {
    if (event.key !== 's' || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    void editor?.save();
  }

  function onbeforeunload(event: BeforeUnloadEvent): void {
    if (!editor?.hasUnsavedEdits) return;
    void editor.save();
    event.preventDefault();
  }
</script>

<svelte:window {onkeydown} {onbeforeunload} />
<div bind:this={element}></div>

<style>
  div {
    flex: 1;
    min-height: 0;
  }
</style>
