<script lang="ts">
  import Folder from '@lucide/svelte/icons/folder';
  import X from '@lucide/svelte/icons/x';
  import { plural } from '../../util/plural.ts';
  import type { ImportedProject } from '../../sharing/imported-project.ts';
  import { containerUse } from '../app/container-use.svelte.ts';
  import { toasts } from '../app/toasts.svelte.ts';
  import { formatBytes } from '../parts/format.ts';
  import LeftOutList from '../parts/LeftOutList.svelte';
  import { projectDraft } from './project-draft.svelte.ts';
  import { specDraft } from './spec-draft.svelte.ts';

  const MAX_SECRETS_SHOWN = 50;

  const { name, project, onremove }: { name: string; project: ImportedProject; onremove: () => void } = $props();
  const { withSecrets = [] } = $derived(project.facts);
  const secrets = $derived(project.leftOut.filter(({ isSecret }) => isSecret).slice(0, MAX_SECRETS_SHOWN));

  const want = (paths: string[]): Promise<boolean> => toasts.showIfFails(() => projectDraft.want(paths));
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
  {#if secrets.length + withSecrets.length > 0}
    <ul aria-label="Files with secrets">
      {#each secrets as { path, reason } (path)}
        <li>
          <code>{path}</code> stays on your machine: {reason}.
          <button class="link" aria-label="Bring {path} in" onclick={() => want([...withSecrets, path])}>
            Bring it in
          </button>
        </li>
      {/each}
      {#each withSecrets as path (path)}
        <li>
          <code>{path}</code> comes in. The secrets that we recognise in it are hidden from the model and from links.
          <button
            class="link"
            aria-label="Leave {path} out"
            onclick={() => want(withSecrets.filter((each) => each !== path))}
          >
            Leave it out
          </button>
        </li>
      {/each}
    </ul>
  {/if}
  <LeftOutList leftOut={project.leftOut} count={project.leftOut.length} />
  {#if containerUse.isExpected({ kind: specDraft.kind })}
    <label class="row">
      <input type="checkbox" bind:checked={projectDraft.allowsNetwork} />
      <span class="grow">
        Let its code use the network
        <small>It then runs in WebContainers and can install any package, which could send your code elsewhere.</small>
      </span>
    </label>
  {/if}
</div>

<style>
  ul {
    margin: 6px 0;
    padding-left: 18px;
    overflow-wrap: anywhere;
  }

  label {
    margin-top: 6px;
  }

  small {
    display: block;
  }
</style>
