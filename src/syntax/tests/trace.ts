import { STRENGTH, type Assertion, type Step, type Term } from '../../run/syntax.ts';
import { stringIn, type Code, type ParsedFile } from '../code.ts';
import { claimsOf, isSame, strengthOf } from './claims.ts';
import { nameOf, namesAPlatform, term } from './terms.ts';

const MAX_TEXT = 300;
const MAX_KEPT = 2000;
const PATCHES = /(^|\.)(patch|patch\.object|setattr|mock\.method|spyOn)$/;

/** The call that a value comes from, as `total()` in `cart.total().cents`. */
function calleeIn(value: Term | undefined): Term | undefined {
  if (value?.kind === 'call') return value.items[0];
  return value?.kind === 'member' ? calleeIn(value.items[0]) : undefined;
}

/** What one test has been seen to do so far. */
export class Trace {
  readonly assertions: Assertion[] = [];
  readonly steps: Step[] = [];
  reachesProject = false;
  isForOnePlatform = false;
  /** Those of the branches that it is in. */
  conditions: Term[] = [];
  isConditional = false;
  /** A failure here would be caught and thrown away. */
  isSwallowed = false;
  /** It is in a function that other code may call. */
  isInCallback = false;
  /** How many errors its own code has raised. */
  throws = 0;
  /** It has said how many assertions must be reached, so that reaching one is itself a check. */
  #hasPlan = false;
  /** The names of what it has replaced by a stand-in. */
  readonly #replaced = new Set<string>();

  /** A test begins with what its module did. */
  constructor(before?: Trace) {
    if (!before) return;
    this.reachesProject = before.steps.length > 0 && before.reachesProject;
    this.#replaced = new Set(before.#replaced);
    // Such as a flag in the environment.
    this.steps.push(...before.steps.filter((step) => step.term.value === '='));
  }

  /** Follows code that runs only if the condition holds. A null condition always does. */
  branch<T>(condition: Term | null, follow: () => T): T {
    const { conditions, isConditional } = this;
    if (condition) [this.conditions, this.isConditional] = [[...conditions, condition], true];
    const result = follow();
    if (condition) [this.conditions, this.isConditional] = [conditions, isConditional];
    return result;
  }

  swallowing<T>(swallows: boolean, follow: () => T): T {
    const { isSwallowed } = this;
    this.isSwallowed ||= swallows;
    const result = follow();
    this.isSwallowed = isSwallowed;
    return result;
  }

  replace(name: string): void {
    this.#replaced.add(name);
  }

  noteCall(callee: Term, [first, second]: Term[]): void {
    const name = nameOf(callee);
    if (/(^|\.)(skip|skipTest)$/.test(name)) this.isForOnePlatform ||= namesAPlatform(this.conditions);
    this.#hasPlan ||= name.endsWith('.plan');
    const strings = PATCHES.test(name)
      ? [first, second].flatMap((each) => (each?.kind === 'other' ? each.items : (each ?? []))).map(stringIn)
      : [];
    const target = strings.find(Boolean);
    if (target) this.replace(target.slice(target.lastIndexOf('.') + 1));
  }

  addStep(value: Term, code: Code, file: ParsedFile, isKept = false): void {
    if (this.steps.length < MAX_KEPT) this.steps.push({ ...stepAt(value, code, file), ...(isKept && { isKept }) });
  }

  /** `raisesItself` says that the test's own code raised where an error was expected. */
  addClaims(claims: readonly Term[], code: Code, file: ParsedFile, raisesItself = false): void {
    for (const given of claims.slice(0, MAX_KEPT - this.assertions.length)) {
      const relation = given.value === 'raises' && raisesItself ? 'lets through' : given.value;
      const claim =
        relation === 'fails'
          ? term('other', relation, this.conditions)
          : relation === given.value
            ? given
            : { ...given, value: relation };
      this.assertions.push({
        ...stepAt(claim, code, file),
        strength: this.#strengthOf(claim),
        isConditional: this.isConditional,
      });
    }
  }

  #strengthOf(claim: Term): number {
    const isOfStandIn = claim.value === '==' && this.#isReplaced(calleeIn(claim.items[0]));
    const isGiven = this.conditions.flatMap(claimsOf).some((condition) => isSame(condition, claim));
    if (this.isSwallowed || isOfStandIn || isGiven) return STRENGTH.none;
    return Math.max(this.#hasPlan && this.isInCallback ? STRENGTH.loose : STRENGTH.none, strengthOf(claim));
  }

  #isReplaced(callee: Term | undefined): boolean {
    const isImported = callee?.kind === 'import' || (callee?.kind === 'member' && callee.items[0]?.kind === 'import');
    return isImported && this.#replaced.has(callee.value);
  }
}

function stepAt(value: Term, { start, end, line }: Code, { path, text }: ParsedFile): Step {
  const written = text.slice(start, Math.min(end, start + MAX_TEXT));
  return { term: value, path, line, text: end - start > MAX_TEXT ? `${written}…` : written };
}
