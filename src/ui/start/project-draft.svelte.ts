import { isCode, kindNamed } from '../../kinds/index.ts';
import type { Chosen } from '../parts/file-drops.ts';
import type { ChosenProject } from './read-project.ts';
import { specDraft } from './spec-draft.svelte.ts';

/** The existing project that the next build starts from. It lasts until a reload. */
class ProjectDraft {
  chosen = $state.raw<ChosenProject | null>(null);
  isReading = $state(false);
  /** The user lets this project's code run where there is a network. */
  allowsNetwork = $state(false);

  get staysOffNetwork(): boolean {
    return this.chosen !== null && !this.allowsNetwork;
  }

  /** A run file or a backup goes to the list of runs. */
  open(files: Chosen): Promise<void> {
    return this.#reading(async () => {
      const chosen = await (await import('./read-project.ts')).readChosenProject(files);
      if (chosen === 'runs') {
        void (await import('../runs/transfer.svelte.ts')).transfer.open(files.files);
        location.hash = '#/runs';
        return;
      }
      [this.chosen, this.allowsNetwork] = [chosen, false];
      if (!specDraft.custom && isCode(kindNamed(specDraft.kind))) specDraft.kind = chosen.kind;
    });
  }

  /** Takes the files that come in though they hold secrets. */
  want(paths: readonly string[]): Promise<void> {
    return this.#reading(async () => {
      const { chosen } = this;
      if (chosen) this.chosen = { ...chosen, project: await chosen.read(paths) };
    });
  }

  async #reading(read: () => Promise<void>): Promise<void> {
    this.isReading = true;
    await read().finally(() => (this.isReading = false));
  }
}

export const projectDraft = new ProjectDraft();
