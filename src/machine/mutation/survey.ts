// The first pass of mutation testing: where mutants can go, and which tests reach each place.
import { diffLines } from 'diff';
import { fileOf } from '../../run/check.ts';
import { hashOf } from '../../run/hash.ts';
import { isJourney, readJourney, type Journey } from '../../run/journeys.ts';
import type { Mutant } from '../../run/mutants.ts';
import type { JobLimits, ProjectFiles, Runtime, Trials } from '../../run/runtime.ts';
import type { Syntax } from '../../run/syntax.ts';
import { plainTextOf } from '../../util/text-of.ts';
import { isCode } from '../code-reader.ts';
import { isForTests, isSetAside, type Layout } from '../layout.ts';
import { whyFailed } from '../transcript.ts';

/** Of the code that gets probes, which is about 50,000 lines. Changed files come first. */
const MAX_CHARACTERS = 2_000_000;
const MAX_EDITS = 2000;
/** Probes slow the tests. */
const SLOWDOWN = 3;
const NOT_BEHAVIOUR = /(^|\/)(docs?|examples?|benchmarks?|migrations)\/|\.config\.\w+$|\.d\.ts$|^(setup|noxfile)\.py$/;

export interface Subject {
  files: ProjectFiles;
  /** The project before the change that is being judged, if there was one. */
  before?: ProjectFiles;
  /** The test files to run, or null for all. */
  paths: readonly string[] | null;
  layout: Layout;
  runtime: Runtime;
  syntax: Syntax;
  /** Those of a check. */
  limits: JobLimits;
}

export interface Candidate {
  mutant: Mutant;
  /** The passing tests that reach it, in the order in which they run. Journeys come last. Candidates that the same tests reach share one array. */
  tests: string[];
  /** It runs as a module loads or a suite is set up, and so for many tests at once. */
  isShared: boolean;
  isOutput: boolean;
  isChanged: boolean;
  /** Its place in an order that looks random, and is the same each time. */
  lot: string;
}

export interface Survey {
  candidates: Candidate[];
  /** How long each passing test took, in the order in which they run. */
  seconds: Map<string, number>;
  /** How long the run took apart from its tests. */
  overhead: number;
  /** How many turns the project's loops took in all. */
  turns: number;
  /** The passing journeys, by their ids. */
  journeys: Map<string, Journey>;
}

export class NotSurveyed extends Error {}

/** The numbers of the lines that are new, or null if all are. */
function changedLines(before: string | Uint8Array | undefined, now: string): Set<number> | null {
  const changes = before === undefined ? null : diffLines(plainTextOf(before), now, { maxEditLength: MAX_EDITS });
  if (!changes) return null;
  const lines = new Set<number>();
  let line = 1;
  for (const { added, count } of changes.filter(({ removed }) => !removed))
    for (const end = line + count; line < end; line++) if (added) lines.add(line);
  return lines;
}

type Placed = Omit<Candidate, 'tests' | 'isShared'>;

/** The code that may take mutants, as far as the limit allows. */
export function sourcesOf({ files, before, layout }: Subject): Map<string, string> {
  const isOwn = (path: string): boolean =>
    isCode(path) && !isForTests(path, layout) && !isSetAside(path) && !NOT_BEHAVIOUR.test(path);
  const sources = [...files].flatMap(([path, content]) => {
    if (!isOwn(path)) return [];
    const text = plainTextOf(content);
    return { path, text, order: `${Number(plainTextOf(before?.get(path) ?? '') === text)}${hashOf(path)}` };
  });
  let room = MAX_CHARACTERS;
  const fits = ({ text }: { text: string }): boolean => text.length <= room && (room -= text.length) >= 0;
  return new Map(
    sources
      .sort((a, b) => (a.order < b.order ? -1 : 1))
      .filter(fits)
      .map(({ path, text }) => [path, text]),
  );
}

async function placeProbes(subject: Subject): Promise<[Map<string, string>, Placed[]]> {
  const { before, syntax } = subject;
  const [changed, placed] = [new Map<string, string>(), [] as Placed[]];
  for (const [path, text] of sourcesOf(subject)) {
    const probed = await syntax.probed(path, text, placed.length);
    if (!probed?.mutants.length) continue;
    changed.set(path, probed.text);
    const lines = before ? changedLines(before.get(path), text) : new Set<number>();
    for (const { mutant, isOutput } of probed.mutants) {
      const lot = hashOf(JSON.stringify(mutant));
      placed.push({ mutant, isOutput, isChanged: lines?.has(mutant.line) ?? true, lot });
    }
  }
  return [changed, placed];
}

const isUnder = (id: string, whole: string): boolean => whole === '' || id === whole || id.startsWith(`${whole}::`);

export async function takeSurvey(subject: Subject, trials: Trials): Promise<Survey> {
  const { files, paths, runtime, limits } = subject;
  const [changed, placed] = await placeProbes(subject);
  const slower = { ...limits, seconds: limits.seconds * SLOWDOWN };
  const began = performance.now();
  const { results, aborted, reached, turns } = await trials.run(
    { changed, paths, tests: null, stopsAtFailure: false, maxTurns: Number.MAX_SAFE_INTEGER },
    slower,
  );
  if (aborted) throw new NotSurveyed(`The tests ${aborted === 'timeout' ? 'ran out of time' : 'broke off'}.`);
  const overhead = results.reduce((left, each) => left - each.seconds, (performance.now() - began) / 1000);
  const seconds = new Map(results.flatMap((each) => (each.outcome === 'passed' ? [[each.id, each.seconds]] : [])));

  const journeys = new Map<string, Journey>();
  for (const [path, content] of [...files].filter(([each]) => isJourney(each))) {
    const journey = readJourney(plainTextOf(content));
    if (typeof journey === 'string') continue;
    const visit = await runtime.browse?.(new Map([...files, ...changed]), journey.steps, slower);
    if (!visit || whyFailed(visit, journey.steps) !== null) continue;
    journeys.set(`${path}::${journey.name}`, journey);
    reached.set(`${path}::${journey.name}`, new Set(visit.reached));
  }

  const order = new Map([...seconds.keys(), ...journeys.keys()].map((id, index) => [id, index]));
  const ended = new Set(results.map(({ id }) => id));
  const isTest = (whole: string): boolean => journeys.has(whole) || (ended.has(whole) && whole !== fileOf(whole));
  const scopes = [...reached].map(([whole, probes]) => ({
    probes,
    isShared: !isTest(whole),
    tests: isTest(whole) ? [whole] : [...seconds.keys()].filter((id) => isUnder(id, whole)),
  }));
  const scopesOf = placed.map((): number[] => []);
  for (const [index, { probes }] of scopes.entries()) for (const probe of probes) scopesOf[probe]?.push(index);
  // Thousands of probes may be reached as modules load, each for thousands of tests, so they share one list.
  const known = new Map<string, Pick<Candidate, 'tests' | 'isShared'>>();
  const candidates = placed.flatMap((each, probe): Candidate[] => {
    const [own, key] = [scopesOf[probe]?.flatMap((index) => scopes[index] ?? []) ?? [], String(scopesOf[probe])];
    const reach = known.get(key) ?? {
      tests: [...new Set(own.flatMap(({ tests }) => tests))]
        .filter((id) => order.has(id))
        .sort((a, b) => (order.get(a) ?? 0) - (order.get(b) ?? 0)),
      isShared: own.some(({ isShared }) => isShared),
    };
    known.set(key, reach);
    return reach.tests.length > 0 ? [{ ...each, ...reach }] : [];
  });
  return { candidates, seconds, overhead: Math.max(0, overhead), journeys, turns };
}
