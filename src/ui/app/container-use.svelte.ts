import type { RuntimeChoice } from '../../run/settings.ts';
import { rememberedStatus } from '../../runtimes/node/webcontainer/availability.ts';
import { preferences } from './preferences.svelte.ts';

/** Whether a project would run in WebContainers, and how they are doing. */
class ContainerUse {
  status = $state.raw(rememberedStatus());

  isWanted({ domain, embeddedOnly, confinement }: RuntimeChoice): boolean {
    return domain === 'node' && !embeddedOnly && !confinement && preferences.value.webContainers;
  }

  isExpected(choice: RuntimeChoice): boolean {
    return this.isWanted(choice) && this.status.state !== 'failed';
  }
}

export const containerUse = new ContainerUse();
