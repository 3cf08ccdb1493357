import { isCode, kindNamed } from '../../kinds/index.ts';
import type { ImportedProject } from '../../sharing/imported-project.ts';
import type { Chosen } from '../parts/file-drops.ts';
import { specDraft } from './spec-draft.svelte.ts';

/** The existing project that the next build starts from. It lasts until a reload. */
class ProjectDraft {
  chosen = $state.raw<{ name: string; project: ImportedProject } | null>(null);
  isReading = $state(false);

  async open(files: Chosen): Promise<void> {
    this.isReading = true;
    try {
      const { name, project, kind } = await (await import('./read-project.ts')).readChosenProject(files);
      this.chosen = { name, project };
      if (!specDraft.custom && isCode(kindNamed(specDraft.kind))) specDraft.kind = kind;
    } finally {
      this.isReading = false;
    }
  }
}

export const projectDraft = new ProjectDraft();
