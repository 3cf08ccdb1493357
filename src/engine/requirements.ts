// What the user can do about a run's requirements and their tests.
import { instructionsFor } from '../machine/acceptance/extend.ts';
import { highestNumber } from '../machine/acceptance/listing.ts';
import { isAcceptance } from '../run/acceptance/files.ts';
import { rewordsExamined } from '../run/acceptance/fold.ts';
import { MAX_IN_RUN, MAX_REQUIREMENT_LENGTH, type Requirement } from '../run/acceptance/shapes.ts';
import { fileOf } from '../run/check.ts';
import { isJourney } from '../run/journeys.ts';
import { describeMutant, type Mutant } from '../run/mutants.ts';
import { DEFAULT_ACCEPTANCE, MAX_NOT_OWN, type Acceptance } from '../run/settings.ts';
import type { RunState } from '../run/state.ts';
import type { Syntax } from '../run/syntax.ts';
import { plainTextOf } from '../util/text-of.ts';
import type { Session } from './session.ts';
import { addInstructions, saveFile, type Steering } from './steering.ts';

const MAX_SURVIVORS_NAMED = 20;

/** One that has no id is new. */
export type TypedRequirement = Pick<Requirement, 'text'> & { id?: number };

/** `edited` takes the place of `seen`. Those that a follow-up has added since then stay. */
export function editRequirements(edited: readonly TypedRequirement[], seen: readonly TypedRequirement[]): Steering {
  const typed = edited
    .map((each) => ({ ...each, text: each.text.replaceAll(/\s+/g, ' ').trim().toWellFormed() }))
    .filter(({ text }) => text);
  if (typed.some(({ text }) => text.length > MAX_REQUIREMENT_LENGTH))
    throw new Error(`A requirement has at most ${MAX_REQUIREMENT_LENGTH} characters.`);
  function listFor(state: RunState): Requirement[] {
    let last = highestNumber(state);
    const kept = state.requirements.flatMap((known): Requirement[] => {
      const [before, now] = [seen, typed].map((list) => list.find(({ id }) => id === known.id));
      if (!before || now?.text === before.text || now?.text === known.text) return [known];
      return now ? [{ id: known.id, text: now.text, isUsers: true }] : [];
    });
    const isNew = ({ id, text }: TypedRequirement): boolean =>
      id === undefined && !kept.some((each) => each.text === text);
    return [...kept, ...typed.filter(isNew).map(({ text }): Requirement => ({ id: ++last, text, isUsers: true }))];
  }
  return {
    interrupts: (state) => rewordsExamined(state, listFor(state)),
    prepare(state) {
      const requirements = listFor(state);
      if (JSON.stringify(requirements) === JSON.stringify(state.requirements)) return null;
      if (requirements.length === 0) throw new Error('A run needs at least one requirement.');
      if (requirements.length > MAX_IN_RUN) throw new Error(`A run has at most ${MAX_IN_RUN} requirements.`);
      return { events: [{ type: 'required', requirements, by: 'user' }] };
    },
  };
}

/** For a run that began without the examiner. */
export function turnOnExaminer(acceptance: Acceptance = DEFAULT_ACCEPTANCE): Steering {
  return {
    prepare(state) {
      const { settings, files, origin } = state;
      if (settings.acceptance) return null;
      const notOwn = [...files.keys()].filter((path) =>
        isAcceptance({ settings: { ...settings, acceptance }, origin }, path),
      );
      const turnedOn = { ...settings, acceptance: { ...acceptance, ...(notOwn.length > 0 && { notOwn }) } };
      if (notOwn.length > MAX_NOT_OWN)
        throw new Error(`The folder acceptance/ has over ${MAX_NOT_OWN} files. Rename it first.`);
      return { events: [{ type: 'configured', settings: turnedOn }] };
    },
  };
}

/** One more round of repair. */
export function repair(requirements: number[]): Steering {
  return {
    prepare: (state) => {
      const round = state.settings.acceptance?.repairs ?? 0;
      return addInstructions(instructionsFor({ type: 'repair', requirements, round }, state)).prepare(state);
    },
  };
}

/** A fresh examiner tries again. */
export function examineAgain(requirements: number[]): Steering {
  return {
    prepare: (state) => addInstructions(instructionsFor({ type: 'examine', requirements }, state)).prepare(state),
  };
}

/** An instruction to write the tests that these planted faults call for. */
export async function catchSurvivors(survivors: readonly Mutant[], { journal }: Session): Promise<Steering> {
  const { files } = journal.state;
  const lines = survivors.slice(0, MAX_SURVIVORS_NAMED).map(async (mutant) => {
    const text = plainTextOf(await journal.read(files.get(mutant.path) ?? ''));
    return `- ${mutant.path}:${mutant.line}: ${describeMutant(mutant, text)}`;
  });
  const text = [
    'Add tests that catch these faults. Each was planted in a copy of the code, and every test still passed.',
    ...(await Promise.all(lines)),
    'Assert what the spec asks for, and leave the code as it is unless it is wrong. Pass over a fault that changes nothing that a caller can see.',
  ].join('\n');
  return addInstructions([{ text, mends: [] }]);
}

/** The file without one test, null if that leaves no test in it, and the ids that go with that test. */
async function withoutTest(
  id: string,
  text: string,
  { check }: RunState,
  syntax: Syntax,
): Promise<[string | null, string[]]> {
  const path = fileOf(id);
  const inFile = (check?.tests ?? []).flatMap((each) => (fileOf(each.id) === path && each.id !== path ? each.id : []));
  if (isJourney(path) || id === path) return [null, [id, ...inFile]];
  const cut = await syntax.withoutTest(path, text, id);
  if (cut === null && inFile.includes(id))
    throw new Error(
      `That test cannot be told from the others in ${path}. Remove it in the editor, and then strike it.`,
    );
  const isCase = (other: string): boolean => cut?.names.some((name) => other === `${path}::${name}`) ?? false;
  const gone = [
    id,
    ...inFile.filter((other) => isCase(other) || isCase(other.replace(/\[[^]*/, '')) || other.startsWith(`${id}::`)),
  ];
  return [cut && inFile.every((other) => gone.includes(other)) ? null : (cut?.text ?? text), gone];
}

/** Takes a test out of its file, so that it fails nowhere else either. Its requirement is then unproven. */
export async function strike(id: string, { journal }: Session, syntax: Syntax): Promise<Steering> {
  const { state } = journal;
  const hash = state.files.get(fileOf(id)) ?? null;
  const [text, tests] = hash === null ? [null, [id]] : await withoutTest(id, await journal.read(hash), state, syntax);
  return {
    prepare(now) {
      const { events = [], contents } = saveFile(fileOf(id), text, hash).prepare(now) ?? {};
      return { events: [{ type: 'struck', tests: [...new Set(tests)] }, ...events], contents };
    },
  };
}
