import { z } from 'zod';
import { kindFromSpec } from '../../kinds/from-spec.ts';
import { kindNamed, KINDS, UNCHECKED_KIND } from '../../kinds/index.ts';
import type { RunSettings } from '../../run/settings.ts';
import { SharedDraft, type DraftTexts } from '../../storage/shared-draft.ts';
import { keepItem } from '../app/drafts.svelte.ts';
import { preferences } from '../app/preferences.svelte.ts';
import { parseStored, storedFormOf, typedNumber } from '../app/stored.ts';
import { custom, type Custom } from '../parts/custom.ts';

/** The spec, the user's own prompts, and all the rest. */
const ITEMS = ['tabwright.spec', 'tabwright.custom', 'tabwright.draft.start'] as const;

/** Beside the kinds in the Start screen's menu. */
export const CUSTOM = 'custom';

const { planner, builder } = UNCHECKED_KIND.prompts;
const kindName = z.enum(KINDS.map(({ name }) => name));

const storedCustom = z.object({
  isChosen: z.boolean().catch(false),
  checker: kindName.catch(UNCHECKED_KIND.name),
  fields: custom.catch({ planner, builder, program: [] }),
});

const UNTOUCHED = JSON.stringify(storedCustom.parse({}));

/** How this one build is planned. Where it says nothing, the user's settings hold. */
const planning = z.object({
  by: z.enum(['model', 'review', 'own']).optional(),
  plan: z.array(z.object({ text: z.string() })),
  maxInstructions: z.int().positive().nullable().optional(),
});
type Planning = z.infer<typeof planning>;

const choices = z.object({ text: z.string(), kind: kindName, own: storedCustom, planning });
type Choices = z.infer<typeof choices>;

const stored = z.object({
  planning: planning.optional(),
  /** A mistyped cap stays mistyped, since null would mean none. */
  maxCost: typedNumber.optional(),
  setAside: z.array(choices).default([]),
  given: z.array(z.string()).default([]),
  isKindChosen: z.boolean().optional(),
});

const planOf = (program: readonly string[]): Planning =>
  program.length > 0 ? { by: 'own', plan: program.map((text) => ({ text })) } : { plan: [{ text: '' }] };
const textsOf = ({ plan }: Planning): string[] => plan.flatMap(({ text }) => text.trim() || []);

/** The spec, the plan and the prompts. One that holds no work is empty. */
function writtenIn({ text, planning: how, own: { fields } }: Omit<Choices, 'kind'>): string[] {
  const isStock = KINDS.some(({ prompts }) => prompts.planner === fields.planner && prompts.builder === fields.builder);
  return [text.trim(), textsOf(how).join('\n'), isStock ? '' : `${fields.planner}\n${fields.builder}`];
}

function parseDraft([text = '', prompts, rest]: DraftTexts): Omit<Choices, 'kind'> & z.infer<typeof stored> {
  const [own, kept] = [parseStored(prompts, storedCustom), parseStored(rest, stored)];
  const earlierPlan = planOf(own.fields.program.splice(0));
  return { ...kept, text, own, planning: kept.planning ?? earlierPlan };
}

/** All that is typed on the Start screen. It is stored until a build uses it; the user's own prompts are kept for good. */
class SpecDraft {
  text = $state('');
  /** Kept while another kind of project is chosen. */
  own = $state(storedCustom.parse({}));
  planning = $state(planOf([]));
  #maxCost = $state<number | null>();
  /** What the user had before an example, a file or a link replaced it, the latest first. */
  setAside = $state.raw<Choices[]>([]);
  /** What an example or a link wrote. It can be had again, so it is not set aside. */
  #given = $state.raw<string[]>([]);
  /** The user has chosen the kind of project for this spec, so it is not told from its words. */
  #isKindChosen = $state(false);
  /** What other tabs had on this screen. */
  others = $state.raw<DraftTexts[]>([]);

  readonly #stored = new SharedDraft(localStorage, sessionStorage, ITEMS, (texts) => {
    const draft = parseDraft(texts);
    return draft.setAside.length > 0 || writtenIn(draft).some((part) => part && !draft.given.includes(part));
  });

  constructor() {
    this.#show();
    $effect.root(() =>
      keepItem(
        this.#stored,
        () => this.#texts(),
        () => (this.others = this.#stored.others()),
      ),
    );
  }

  swapFor(other: DraftTexts): void {
    if (this.#texts()[0] !== this.#stored.own[0])
      throw new Error('Switching would lose this spec, which is too large to be stored or holds a key.');
    this.#stored.swapFor(other);
    this.#show();
  }

  discard(other: DraftTexts): void {
    this.#stored.discard(other);
    this.others = this.#stored.others();
  }

  #show(): void {
    const draft = parseDraft(this.#stored.own);
    ({ text: this.text, own: this.own, planning: this.planning, setAside: this.setAside } = draft);
    [this.#maxCost, this.#given, this.others] = [draft.maxCost, draft.given, this.#stored.others()];
    this.#isKindChosen = draft.isKindChosen ?? false;
  }

  #texts(): DraftTexts {
    const { text, planning: how, setAside } = this;
    const [prompts, maxCost, given] = [JSON.stringify(this.own), this.#maxCost, this.#given];
    const isKindChosen = (text !== '' && this.#isKindChosen) || undefined;
    const isBlank =
      !isKindChosen && !how.by && maxCost === undefined && textsOf(how).length + setAside.length + given.length === 0;
    return [
      text,
      prompts === UNTOUCHED ? '' : prompts,
      isBlank ? '' : storedFormOf({ planning: how, maxCost, setAside, given, isKindChosen }),
    ];
  }

  useExample(text: string, kind: string): void {
    const now = this.#choices();
    this.#take({ ...now, text, kind, own: { ...now.own, isChosen: false } }, { isGiven: true });
  }

  useFile(text: string): void {
    const wasChosen = this.#isKindChosen;
    this.#take({ ...this.#choices(), text }, { isGiven: false });
    this.#isKindChosen = wasChosen;
  }

  useLink(text: string, settings: RunSettings, fields: Custom | undefined): void {
    const { kind, maxInstructions, needsApproval, program = [] } = settings;
    const { own } = this.#choices();
    const next: Choices = {
      text,
      kind,
      own: { ...own, isChosen: fields !== undefined, fields: fields ? { ...fields, program: [] } : own.fields },
      planning: { by: needsApproval ? 'review' : 'model', maxInstructions, ...planOf(program) },
    };
    this.#take(next, { isGiven: true });
  }

  putBack(earlier: Choices): void {
    this.setAside = this.setAside.filter((each) => each !== earlier);
    this.#take(earlier, { isGiven: false });
  }

  /** A run now holds it. */
  clear(): void {
    [this.text, this.planning, this.#maxCost, this.#given] = ['', planOf([]), undefined, []];
    this.#isKindChosen = false;
  }

  #choices(): Choices {
    return $state.snapshot({ text: this.text, kind: this.kind, own: this.own, planning: this.planning });
  }

  #take(next: Choices, { isGiven }: { isGiven: boolean }): void {
    const now = this.#choices();
    const [before, after] = [writtenIn(now), writtenIn(next)];
    if (before.some((part) => part && !after.includes(part) && !this.#given.includes(part)))
      this.setAside = [now, ...this.setAside];
    this.#given = after.filter((part) => this.#given.includes(part) || (isGiven && !before.includes(part)));
    ({ text: this.text, own: this.own, planning: this.planning, kind: this.kind } = structuredClone(next));
    this.#isKindChosen = !isGiven;
  }

  get plannedBy(): NonNullable<Planning['by']> {
    return this.planning.by ?? (preferences.value.defaults.needsApproval ? 'review' : 'model');
  }

  set plannedBy(by: NonNullable<Planning['by']>) {
    this.planning.by = by;
    if (by !== 'own')
      preferences.update({ defaults: { ...preferences.value.defaults, needsApproval: by === 'review' } });
  }

  /** The user's own plan, if they have chosen to write it. */
  get program(): string[] | undefined {
    return this.plannedBy === 'own' ? textsOf(this.planning) : undefined;
  }

  /** For this build alone. The default is changed in Settings. */
  get maxCost(): number | null {
    return this.#maxCost === undefined ? preferences.value.defaults.maxCost : this.#maxCost;
  }

  set maxCost(typed: number | null) {
    this.#maxCost = typed;
  }

  get custom(): Custom | undefined {
    return this.choice === CUSTOM ? { ...$state.snapshot(this.own.fields), program: this.program ?? [] } : undefined;
  }

  /** As the Start screen offers it. */
  get choice(): string {
    return this.own.isChosen || kindNamed(this.kind).needsOwnPrompts ? CUSTOM : this.kind;
  }

  set choice(choice: string) {
    this.own.isChosen = choice === CUSTOM;
    this.kind = choice === CUSTOM ? this.own.checker : choice;
  }

  /** An example or a link brings its kind, which holds until its text is changed. */
  readonly #told = $derived(
    this.#isKindChosen || this.own.isChosen || this.#given.includes(this.text.trim()) ? null : kindFromSpec(this.text),
  );

  get isKindTold(): boolean {
    return this.#told !== null;
  }

  /** Where the spec gives no sign, it is the one that was last chosen. */
  get kind(): string {
    return this.#told?.name ?? preferences.value.defaults.kind;
  }

  set kind(kind: string) {
    this.#isKindChosen = true;
    if (this.own.isChosen) this.own.checker = kind;
    preferences.update({ defaults: { ...preferences.value.defaults, kind } });
  }
}

export const specDraft = new SpecDraft();
