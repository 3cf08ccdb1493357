import { z } from 'zod';
import { text } from '../../machine/domains/text.ts';
import { custom, runSettings, type Custom, type RunSettings } from '../../run/settings.ts';
import { preferences } from '../app/preferences.svelte.ts';
import { readStored } from '../app/stored.ts';

const STORAGE_NAME = 'tabwright.spec';
const CUSTOM_NAME = 'tabwright.custom';

type Domain = RunSettings['domain'];

const storedCustom = z.object({
  isChosen: z.boolean().catch(false),
  checker: runSettings.shape.domain.catch('text'),
  fields: custom.catch({ planner: text.planner, builder: text.builder, tools: text.tools, program: [] }),
});

interface Choices {
  text: string;
  domain: Domain;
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
  planning = $state.raw<Partial<Pick<RunSettings, 'maxInstructions' | 'reviewPlan'>>>({});
  #given = '';

  replace(
    spec: string,
    domain: Domain,
    { custom: fields, ...planning }: Partial<Pick<RunSettings, 'custom'>> & typeof this.planning = {},
  ): void {
    const losesText = this.#text.trim() !== '' && this.#text !== this.#given && this.#text !== spec;
    if (losesText || (fields && !this.replaced))
      this.replaced = { text: this.#text.trim(), domain: this.domain, own: $state.snapshot(this.own) };
    this.text = this.#given = spec;
    this.own = { ...this.own, isChosen: fields !== undefined, fields: structuredClone(fields) ?? this.own.fields };
    [this.domain, this.planning] = [domain, planning];
  }

  replaceText(spec: string): void {
    const isChosen = this.own.isChosen;
    this.replace(spec, this.domain);
    this.own.isChosen = isChosen;
  }

  putBack(): void {
    if (this.replaced) ({ own: this.own, text: this.text, domain: this.domain } = this.replaced);
    [this.replaced, this.planning] = [null, {}];
  }

  saveCustom(): void {
    localStorage.setItem(CUSTOM_NAME, JSON.stringify(this.own));
  }

  get custom(): Custom | undefined {
    return this.kind === 'custom' ? this.own.fields : undefined;
  }

  /** As the Start screen offers it. */
  get kind(): Domain | 'custom' {
    return this.own.isChosen || this.domain === 'text' ? 'custom' : this.domain;
  }

  set kind(kind: Domain | 'custom') {
    this.own.isChosen = kind === 'custom';
    this.domain = kind === 'custom' ? this.own.checker : kind;
  }

  get domain(): Domain {
    return preferences.value.defaults.domain;
  }

  set domain(domain: Domain) {
    if (this.own.isChosen) this.own.checker = domain;
    preferences.update({ defaults: { ...preferences.value.defaults, domain } });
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
