<script lang="ts">
  import Folder from '@lucide/svelte/icons/folder';
  import X from '@lucide/svelte/icons/x';
  import { plural } from '../../util/plural.ts';
  import type { ImportedProject } from '../../sharing/imported-project.ts';
  import { formatBytes } from '../parts/format.ts';
  import LeftOutList from '../parts/LeftOutList.svelte';

  const { name, project, onremove }: { name: string; project: ImportedProject; onremove: () => void } = $props();
</script>

<div class="note" data-testid="project">
  <div class="row">
    <Folder />
    <p class="grow">
      Starting from <strong>{name}</strong>: {plural(project.files.length, 'file')}, {formatBytes(project.bytes)}. Your
      copy is not touched. The model can read any of these files.
    </p>
    <button
      class="icon-button"
      aria-label="Start from nothing instead"
      title="Start from nothing instead"
      onclick={onremove}
    >
      <X />
    </button>
  </div>
  <LeftOutList leftOut={project.leftOut} count={project.leftOut.length} />
</div>
