import { z } from 'zod';
import { DEFAULT_KIND, KINDS } from '../../kinds/index.ts';
import {
  DEFAULT_ACCEPTANCE,
  DEFAULT_SETTINGS,
  MAX_REPAIRS,
  modelChoice,
  runSettings,
  type Acceptance,
} from '../../run/settings.ts';
import { DEFAULT_REGISTRY } from '../../runtimes/node/registry/registry-url.ts';
import { DEFAULT_INDEX } from '../../runtimes/python/index-url.ts';
import { parseStored } from './stored.ts';

const STORAGE_NAME = 'tabwright.preferences';

const DEFAULTS = { ...DEFAULT_SETTINGS, kind: DEFAULT_KIND.name };
const defaults = runSettings.omit({ model: true }).extend({ kind: z.enum(KINDS.map(({ name }) => name)) });

/** Two of them were stored under other names. */
function withDefaults(stored: unknown): object {
  const {
    domain = DEFAULTS.kind,
    reviewPlan = DEFAULTS.needsApproval,
    ...rest
  } = { ...(stored as object) } as Record<string, unknown>;
  return { ...DEFAULTS, kind: domain, needsApproval: reviewPlan, ...rest };
}

// Each part falls back alone, so that one bad value does not cost the others.
const schema = z.object({
  theme: z.enum(['system', 'light', 'dark']).catch('system'),
  packageIndex: z.string().catch(DEFAULT_INDEX),
  npmRegistry: z.string().catch(DEFAULT_REGISTRY),
  webContainers: z.boolean().catch(true),
  /** It is public by design: StackBlitz ties it to a site, and it travels in a URL. */
  webContainersKey: z.string().catch(''),
  model: modelChoice.nullable().catch(null),
  examines: z.boolean().catch(true),
  /** Null leaves it to the builder's. */
  examiner: modelChoice.nullable().catch(null),
  repairs: z.int().min(0).max(MAX_REPAIRS).catch(DEFAULT_ACCEPTANCE.repairs),
  defaults: z.preprocess(withDefaults, defaults).catch(DEFAULTS),
});
type Stored = z.infer<typeof schema>;

export const acceptanceOf = ({ repairs, examiner }: Stored): Acceptance => ({
  repairs,
  ...(examiner && { model: examiner }),
});

const read = (): Stored => parseStored(localStorage.getItem(STORAGE_NAME), schema);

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
