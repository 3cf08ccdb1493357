<script lang="ts">
  import type { TaskSource } from '../../../experiments/tasks/task-folder.ts';
  import { folderOf } from '../../../experiments/tree.ts';
  import { messageOf } from '../../../util/message-of.ts';
  import { plural } from '../../../util/plural.ts';
  import { LANGUAGE_NAMES } from '../../../scoring/metrics.ts';
  import { readChosenFiles } from '../../../sharing/chosen-files.ts';
  import NotKeptNote from '../../experiments/NotKeptNote.svelte';
  import { fileDrops } from '../../parts/file-drops.ts';
  import FileButton from '../../parts/FileButton.svelte';
  import { experimentDraft as draft } from './experiment-draft.svelte.ts';

  const { offered }: { offered: [key: string, task: TaskSource][] } = $props();
  const MADE_BY_TOOLS = /(^|\/)(\.git|\.venv|__pycache__|\.\w+_cache|node_modules|target)\//;
  let problem = $state('');

  async function open(event: Event): Promise<void> {
    try {
      const { name, files } = await readChosenFiles(event, (path) => !MADE_BY_TOOLS.test(path));
      draft.open(name, folderOf(files));
      problem = '';
    } catch (error) {
      problem = messageOf(error);
    }
  }

  function factsOf({ language, production, mine, problems }: TaskSource): string {
    const libraries = mine ? 'your library' : production.map(({ name }) => name).join(', ');
    return [LANGUAGE_NAMES[language], libraries, plural(problems.length, 'problem')].filter(Boolean).join(' · ');
  }
</script>

<section class="card" aria-label="Tasks" {@attach fileDrops(open)}>
  <div class="row wrap">
    <h2 class="grow">Tasks</h2>
    {#if draft.files.value.folders.length > 0}
      <button class="link" onclick={() => draft.closeFolders()}>Close the opened tasks</button>{/if}
    <FileButton text="Open a task folder…" label="Task folder" folder onchosen={open} />
    <FileButton text="Open a zip…" label="Task zip" accept=".zip" onchosen={open} />
  </div>
  {#if problem}<p class="note bad" role="alert">{problem}</p>{/if}
  <div class="tasks">
    {#each offered as [key, task] (key)}
      <label class="row choice">
        <input type="checkbox" value={key} bind:group={draft.form.tasks} />
        <span class="grow">
          {task.name}
          <small>{factsOf(task)}</small>
          {#each task.leftOut as { name, reason } (name)}<small class="warn">Without {name}: {reason}.</small>{/each}
        </span>
      </label>
    {/each}
  </div>
  {#each draft.refused as { name, reason } (name)}<small>{name} cannot run in a page: {reason}.</small>{/each}
  <NotKeptNote drafts={[draft.files]} />
</section>

<style>
  .tasks {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(300px, 100%), 1fr));
    gap: 8px 18px;
  }

  label small {
    display: block;
  }
</style>
