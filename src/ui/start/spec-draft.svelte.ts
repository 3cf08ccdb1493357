const STORAGE_NAME = 'tabwright.spec';

/** The spec being typed. It survives a reload. */
class SpecDraft {
  #text = $state(localStorage.getItem(STORAGE_NAME) ?? '');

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
