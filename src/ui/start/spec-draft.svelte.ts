import { z } from 'zod';
import { kindNamed, KINDS, UNCHECKED_KIND } from '../../kinds/index.ts';
import type { RunSettings } from '../../run/settings.ts';
import { preferences } from '../app/preferences.svelte.ts';
import { readStored } from '../app/stored.ts';
import { custom, type Custom } from '../parts/custom.ts';

const STORAGE_NAME = 'tabwright.spec';
const CUSTOM_NAME = 'tabwright.custom';

/** Beside the kinds in the Start screen's menu. */
export const CUSTOM = 'custom';

const { planner, builder } = UNCHECKED_KIND.prompts;

const storedCustom = z.object({
  isChosen: z.boolean().catch(false),
  checker: z.enum(KINDS.map(({ name }) => name)).catch(UNCHECKED_KIND.name),
  fields: custom.catch({ planner, builder, program: [] }),
});

interface Choices {
  text: string;
  kind: string;
  own: z.infer<typeof storedCustom>;
}

/** The spec being typed, and the user's own prompts. They survive a reload. */
class SpecDraft {
  #text = $state(localStorage.getItem(STORAGE_NAME) ?? '');
  /** Kept while another kind of project is chosen. */
  own = $state(readStored(CUSTOM_NAME, storedCustom));
  /** What the user had before an example, a file or a link replaced it. */
  replaced = $state.raw<Choices | null>(null);
  /** How to plan, if a link said. It holds for this spec, and leaves the user's own settings alone. */
  planning = $state.raw<Partial<Pick<RunSettings, 'maxInstructions' | 'needsApproval'>>>({});
  #given = '';

  replace(
    spec: string,
    kind: string,
    { custom: fields, ...planning }: { custom?: Custom } & typeof this.planning = {},
  ): void {
    const losesText = this.#text.trim() !== '' && this.#text !== this.#given && this.#text !== spec;
    if (losesText || (fields && !this.replaced))
      this.replaced = { text: this.#text.trim(), kind: this.kind, own: $state.snapshot(this.own) };
    this.text = this.#given = spec;
    this.own = { ...this.own, isChosen: fields !== undefined, fields: structuredClone(fields) ?? this.own.fields };
    [this.kind, this.planning] = [kind, planning];
  }

  replaceText(spec: string): void {
    const isChosen = this.own.isChosen;
    this.replace(spec, this.kind);
    this.own.isChosen = isChosen;
  }

  putBack(): void {
    if (this.replaced) ({ own: this.own, text: this.text, kind: this.kind } = this.replaced);
    [this.replaced, this.planning] = [null, {}];
  }

  saveCustom(): void {
    localStorage.setItem(CUSTOM_NAME, JSON.stringify(this.own));
  }

  get custom(): Custom | undefined {
    return this.choice === CUSTOM ? this.own.fields : undefined;
  }

  /** As the Start screen offers it. */
  get choice(): string {
    return this.own.isChosen || kindNamed(this.kind).needsOwnPrompts ? CUSTOM : this.kind;
  }

  set choice(choice: string) {
    this.own.isChosen = choice === CUSTOM;
    this.kind = choice === CUSTOM ? this.own.checker : choice;
  }

  get kind(): string {
    return preferences.value.defaults.kind;
  }

  set kind(kind: string) {
    if (this.own.isChosen) this.own.checker = kind;
    preferences.update({ defaults: { ...preferences.value.defaults, kind } });
  }

  get text(): string {
    return this.#text;
  }

  set text(typed: string) {
    this.#text = typed;
    try {
      localStorage.setItem(STORAGE_NAME, typed);
    } catch {
      // Too long to keep. It stays in the box, and starting a run says why.
    }
  }
}

export const specDraft = new SpecDraft();
