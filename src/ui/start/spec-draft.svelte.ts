import type { RunSettings } from '../../run/settings.ts';

const STORAGE_NAME = 'tabwright.spec';

/** The spec being typed. It survives a reload. */
class SpecDraft {
  #text = $state(localStorage.getItem(STORAGE_NAME) ?? '');
  /** What the user had typed before an example or a link replaced it. */
  replaced = $state('');
  /** How to plan, if a link said. It holds for this spec, and leaves the user's own settings alone. */
  planning = $state.raw<Partial<Pick<RunSettings, 'maxInstructions' | 'reviewPlan'>>>({});
  #given = '';

  replace(spec: string, planning: typeof this.planning = {}): void {
    if (this.#text !== this.#given && this.#text !== spec) this.replaced = this.#text.trim();
    this.text = this.#given = spec;
    this.planning = planning;
  }

  putBack(): void {
    [this.text, this.replaced, this.planning] = [this.replaced, '', {}];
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
