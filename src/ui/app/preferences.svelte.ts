import { z } from 'zod';
import { DEFAULT_SETTINGS, modelChoice, runSettings } from '../../run/settings.ts';
import { DEFAULT_INDEX } from '../../runtimes/python/index-url.ts';
import { readStored } from './stored.ts';

const STORAGE_NAME = 'tabwright.preferences';

const defaults = runSettings.omit({ model: true });

// Each part falls back alone, so that one bad value does not cost the others.
const schema = z.object({
  theme: z.enum(['system', 'light', 'dark']).catch('system'),
  packageIndex: z.string().catch(DEFAULT_INDEX),
  webContainers: z.boolean().catch(true),
  model: modelChoice.nullable().catch(null),
  defaults: z
    .preprocess((stored) => ({ ...DEFAULT_SETTINGS, ...(stored as object) }), defaults)
    .catch(DEFAULT_SETTINGS),
});
type Stored = z.infer<typeof schema>;

const read = (): Stored => readStored(STORAGE_NAME, schema);

/** The user's choices for new runs. Keys are kept elsewhere. */
class Preferences {
  value = $state.raw(read());

  constructor() {
    addEventListener('storage', ({ key }) => {
      if (key === STORAGE_NAME) this.value = read();
    });
  }

  update(changes: Partial<Stored>): void {
    this.value = { ...this.value, ...changes };
    localStorage.setItem(STORAGE_NAME, JSON.stringify(this.value));
  }
}

export const preferences = new Preferences();
