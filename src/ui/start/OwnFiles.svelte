<script lang="ts">
  import FileButton from '../parts/FileButton.svelte';

  const { open }: { open: (event: Event, as?: 'project') => Promise<void> } = $props();
  const openProject = (event: Event): Promise<void> => open(event, 'project');
</script>

<div class="row wrap">
  <FileButton
    look="chip"
    text="Open a spec…"
    label="Text file"
    accept=".md,.markdown,.txt,.docx,.pdf,text/*"
    onchosen={open}
  />
  <FileButton look="chip" text="Start from a folder…" label="Existing folder" folder onchosen={openProject} />
  <FileButton look="chip" text="Start from a zip…" label="Existing zip" accept=".zip" onchosen={openProject} />
</div>
