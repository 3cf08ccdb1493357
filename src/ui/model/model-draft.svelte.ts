import { distance } from 'fastest-levenshtein';
import { defaultWindow, describeModel, listModels, type ModelFacts } from '../../models/catalogue.ts';
import { cleanBaseUrl, cleanKey, cleanWorkspace } from '../../models/endpoint.ts';
import type { Connection } from '../../models/http.ts';
import { providerById } from '../../models/providers.ts';
import { MIN_WINDOW, modelChoice, type ModelChoice, type Price } from '../../run/settings.ts';
import { keyFor, savedKeys, saveKey, workspaceFor } from '../../storage/keys.ts';

const MAX_TYPO = 3;
const NO_RATES = { input: null, cacheRead: null, cacheWrite: null, output: null };

/** The model form as typed. Nothing is stored until `save`. */
export class ModelDraft {
  providerId = $state('openai');
  baseUrl = $state('');
  key = $state('');
  workspace = $state('');
  remember = $state(false);
  model = $state('');
  /** Null leaves it to what can be found out about the model. */
  window = $state<number | null>(null);
  effort = $state<string | null>(null);
  rates = $state<Record<keyof Price, number | null>>({ ...NO_RATES });
  offered = $state.raw<ModelFacts[] | null>(null);

  readonly provider = $derived(providerById(this.providerId));
  #keyBelongsTo = '';
  #factsAreOf = '';
  /** What was found out about the model, as against what the user typed. */
  #found: { window: number | null; price: Price | null; isListPrice?: true } = { window: null, price: null };

  readonly #saved: ModelChoice | null = null;

  constructor(choice: ModelChoice | null) {
    this.chooseProvider(choice?.provider ?? 'openai');
    if (!choice) return;
    this.setBaseUrl(choice.baseUrl);
    this.#adopt({
      id: choice.model,
      window: null,
      price: choice.isListPrice ? choice.price : null,
      isListPrice: choice.isListPrice,
    });
    this.rates = { ...(choice.price ?? NO_RATES) };
    this.window = choice.window;
    // A price that is not the list's may have been typed, and so may the window beside it.
    if (choice.isListPrice) this.#found.window = choice.window;
    this.effort = choice.effort;
    this.#saved = choice;
  }

  chooseProvider(id: string): void {
    this.providerId = id;
    this.key = '';
    this.setBaseUrl(this.provider.baseUrl);
    [this.window, this.rates] = [null, { ...NO_RATES }];
    this.#adopt({ id: '', window: null, price: null });
    this.effort = null;
  }

  /** A saved key never follows the URL to another endpoint. One that was just typed stays, as the user meant it for here. */
  setBaseUrl(typed: string): void {
    const holdsSavedKey = this.key === '' || this.key === keyFor(this.#keyBelongsTo);
    this.baseUrl = typed;
    this.offered = null;
    if (!holdsSavedKey) return;
    this.#keyBelongsTo = typed.trim().replace(/\/+$/, '');
    this.key = keyFor(this.#keyBelongsTo);
    this.workspace = workspaceFor(this.#keyBelongsTo);
    this.remember = savedKeys().some(({ baseUrl, isRemembered }) => isRemembered && baseUrl === this.#keyBelongsTo);
  }

  /** What was found out was about another model. What the user typed stays, since this may only correct a typo. */
  setModel(typed: string): void {
    if (this.#factsAreOf !== '') this.#adopt({ id: '', window: null, price: null });
    this.model = typed;
  }

  pick(facts: ModelFacts): void {
    // Choosing another model from the list is no typo, so a price that the list has takes over.
    if (facts.price) this.rates = { ...(this.#found.price ?? NO_RATES) };
    if (facts.window !== null) this.window = this.#found.window;
    // A local server is asked on saving, since its list gives the most that a model could take, not what it has.
    this.#adopt(this.provider.isLocal ? { ...facts, window: null } : facts);
  }

  async list(): Promise<void> {
    this.offered = await listModels(this.#connection());
  }

  /** Fills in what the user left open, and throws a message if the form is not usable. */
  async resolve(): Promise<{ choice: ModelChoice; key: string; workspace?: string }> {
    const connection = this.#connection();
    const model = this.model.trim();
    if (!model) throw new Error('Name a model, or pick one from the list.');
    if (!connection.key && this.provider.keysUrl) throw new Error(`${this.provider.name} needs a key.`);
    if (this.#holdsPriceOfAnother(model) && (await describeModel(connection, model)).price)
      this.rates = { ...NO_RATES };
    if (this.window === null || (this.#factsAreOf !== model && this.rates.input === null)) {
      const facts = await describeModel(connection, model);
      if (this.window === null) this.window = this.#found.window = defaultWindow(facts, this.provider);
      if (this.rates.input === null && this.rates.output === null) {
        this.rates = { ...(facts.price ?? NO_RATES) };
        this.#found = { ...this.#found, price: facts.price, isListPrice: facts.isListPrice };
      }
      this.#factsAreOf = model;
    }
    const { window, effort } = this;
    const parsed = modelChoice.safeParse({
      provider: this.provider.id,
      baseUrl: connection.baseUrl,
      model,
      window,
      effort,
      price: this.#price(),
      ...(this.#found.isListPrice && !this.#hasTypedPrice() && { isListPrice: true }),
    });
    if (parsed.success) return { choice: parsed.data, key: connection.key, workspace: connection.workspace };
    throw new Error(
      parsed.error.issues[0]?.path[0] === 'window'
        ? `The window must be a whole number of tokens, at least ${MIN_WINDOW.toLocaleString('en')}.`
        : 'Give both the input and the output price as numbers, or neither.',
    );
  }

  async save(): Promise<ModelChoice> {
    const { choice, key, workspace } = await this.resolve();
    saveKey(choice.baseUrl, key, this.remember, workspace);
    this.#keyBelongsTo = choice.baseUrl;
    return choice;
  }

  #connection(): Connection {
    const workspace = this.provider.hasWorkspaces ? cleanWorkspace(this.workspace) : '';
    return { provider: this.provider, baseUrl: cleanBaseUrl(this.baseUrl), key: cleanKey(this.key), workspace };
  }

  #price(): Record<keyof Price, number | null> | null {
    const { input, output, cacheRead, cacheWrite } = this.rates;
    return input === null && output === null
      ? null
      : { input, output, cacheRead: cacheRead ?? input, cacheWrite: cacheWrite ?? input };
  }

  /** The price is as it was saved, and the name has changed by more than a typo. */
  #holdsPriceOfAnother(model: string): boolean {
    const saved = this.#saved;
    const isAsSaved =
      saved?.price && this.rates.input === saved.price.input && this.rates.output === saved.price.output;
    return Boolean(isAsSaved) && distance(saved?.model ?? '', model) > MAX_TYPO;
  }

  #hasTypedPrice(): boolean {
    const found = this.#found.price ?? NO_RATES;
    return (Object.keys(found) as (keyof Price)[]).some((name) => this.rates[name] !== found[name]);
  }

  #adopt({ id, window, price, isListPrice }: ModelFacts): void {
    this.model = this.#factsAreOf = id;
    const found = { window: window === null ? null : defaultWindow({ window }, this.provider), price, isListPrice };
    if (this.window === null || this.window === this.#found.window) this.window = found.window;
    if (!this.#hasTypedPrice() || this.#price() === null) this.rates = { ...(price ?? NO_RATES) };
    this.#found = found;
  }
}
