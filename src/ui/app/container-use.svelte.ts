import { kindNamed } from '../../kinds/index.ts';
import type { RuntimeChoice } from '../../run/settings.ts';
import { rememberedStatus } from '../../runtimes/node/webcontainer/availability.ts';
import { preferences } from './preferences.svelte.ts';

export const mayUseContainers = (kind: string): boolean => kindNamed(kind).toolchain?.mayUseContainers ?? false;

/** Whether a project would run in WebContainers, and how they are doing. */
class ContainerUse {
  status = $state.raw(rememberedStatus());

  isWanted({ kind, embeddedOnly, confinement }: RuntimeChoice): boolean {
    return mayUseContainers(kind) && !embeddedOnly && !confinement && preferences.value.webContainers;
  }

  isExpected(choice: RuntimeChoice): boolean {
    return this.isWanted(choice) && this.status.state !== 'failed';
  }
}

export const containerUse = new ContainerUse();
