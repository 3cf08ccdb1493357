<!-- A pane from a kind's own folder, which knows nothing of this screen. -->
<script lang="ts">
  import type { Component } from 'svelte';
  import type { PaneProps } from '../../kinds/kind.ts';
  import { toasts } from '../app/toasts.svelte.ts';
  import { exportProject } from './export.ts';
  import { getRun } from './run-view.svelte.ts';

  const { Pane }: { Pane: Component<PaneProps> } = $props();
  const run = getRun();
  const files = $derived(run.state.files);
</script>

<Pane
  {files}
  read={run.session.journal.read}
  onexport={(extension) => toasts.showIfFails(() => exportProject(run, extension))}
  onerror={(error) => toasts.showError(error)}
/>
