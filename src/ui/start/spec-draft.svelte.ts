import type { RunSettings } from '../../run/settings.ts';
import { preferences } from '../app/preferences.svelte.ts';

const STORAGE_NAME = 'tabwright.spec';

/** The spec being typed. It survives a reload. */
class SpecDraft {
  #text = $state(localStorage.getItem(STORAGE_NAME) ?? '');
  /** What the user had typed before an example or a link replaced it. */
  replaced = $state('');
  /** How to plan, if a link said. It holds for this spec, and leaves the user's own settings alone. */
  planning = $state.raw<Partial<Pick<RunSettings, 'maxInstructions' | 'reviewPlan'>>>({});
  #given = '';
  #replacedDomain = this.domain;

  replace(spec: string, domain: RunSettings['domain'], planning: typeof this.planning = {}): void {
    if (this.#text !== this.#given && this.#text !== spec)
      [this.replaced, this.#replacedDomain] = [this.#text.trim(), this.domain];
    this.text = this.#given = spec;
    [this.domain, this.planning] = [domain, planning];
  }

  putBack(): void {
    [this.text, this.domain, this.replaced, this.planning] = [this.replaced, this.#replacedDomain, '', {}];
  }

  get domain(): RunSettings['domain'] {
    return preferences.value.defaults.domain;
  }

  set domain(domain: RunSettings['domain']) {
    preferences.update({ defaults: { ...preferences.value.defaults, domain } });
  }

  get text(): string {
    return this.#text;
  }

  set text(text: string) {
    this.#text = text;
    try {
      localStorage.setItem(STORAGE_NAME, text);
    } catch {
      // Too long to keep. It stays in the box, and starting a run says why.
    }
  }
}

export const specDraft = new SpecDraft();
