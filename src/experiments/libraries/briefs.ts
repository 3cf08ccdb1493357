// The runs of a library experiment: what each model is told, and the files that it is given.
import type { Diagnosis } from '../../run/diagnosis.ts';
import { auditor as auditorRole } from '../../machine/roles/auditor.ts';
import { implementer as implementerRole } from '../../machine/roles/implementer.ts';
import { LIBRARY_FOLDER } from '../../run/confinement.ts';
import type { RunEvent } from '../../run/events.ts';
import { movedInto } from '../../run/paths.ts';
import { DEFAULT_SETTINGS, type ModelChoice, type RunSettings } from '../../run/settings.ts';
import { LANGUAGE_NAMES, METRIC_NAMES, SCORED, type Metrics } from '../../scoring/metrics.ts';
import type { RunStart } from '../job.ts';
import { kindForLanguage } from '../../kinds/index.ts';
import type { Grade } from '../tasks/grading.ts';
import { confinementFor, type Library, type Problem, type Task } from '../tasks/task.ts';
import { StagedContents, type Tree } from '../tree.ts';
import type { Design, Trial } from './grid.ts';
import type { Symptom } from './outcomes.ts';
import type { Plan } from './plan.ts';

const AUDIT_REPLIES = 40;
const MAX_DIAGNOSES = 30;
const MAX_STEP_LENGTH = 2000;

const IMPLEMENTER_RULES = `Use only the tools; no person is there to answer. The calls of one reply run in order. Hidden tests will run your program, so follow the problem to the letter, and try it with run_file. Write no tests. Your source files are formatted, then measured by lines, branches, nesting and volume, so dense code gains nothing. Code in test or build folders is discarded. Delete any scratch scripts, then call complete_instruction.`;

/** An experiment has one cap for all its runs. */
function settingsFor(task: Task, model: ModelChoice, library: Library | null, problem?: Problem): RunSettings {
  const [kind, confinement] = [kindForLanguage(task.language).name, confinementFor(task, library, problem)];
  return { ...DEFAULT_SETTINGS, kind, confinement, model, maxCost: null, maxCalls: null };
}

export function describeLibrary({ name, files }: Library): string {
  const readmes = files.map(([path]) => path).filter((path) => /(^|\/)(readme[^/]*|METADATA)$/i.test(path));
  // The packages that it depends on have theirs too.
  const own = readmes.filter((path) => path.toLowerCase().startsWith(`${name.toLowerCase().replaceAll('-', '_')}-`));
  const [readme] = (own.length > 0 ? own : readmes).sort((a, b) => a.length - b.length);
  const start = readme === undefined ? '' : ` Start with ${LIBRARY_FOLDER}/${readme}.`;
  return `The library \`${name}\` is installed: import it by name. You can read it in ${LIBRARY_FOLDER}/, which is read-only and is not measured.${start}`;
}

function designSpec({ brief, language, libraryName }: Task): string {
  return `${brief ?? ''}

## What to deliver

A ${LANGUAGE_NAMES[language]} library that uses the standard library alone. ${kindForLanguage(language).toolchain.packaging(libraryName)} Its README.md opens with a quick-start, in a code block, and covers all of it.

Other coding agents will solve problems with it, knowing only its README and source. It is judged by how correct their programs are, and how small in lines, branches, nesting and volume once formatted.`;
}

export function designRun({ task, designer, attempt }: Design): RunStart {
  const title = `${task.name}: design ${attempt} by ${designer.label}`;
  return { title, spec: designSpec(task), settings: settingsFor(task, designer.choice, null), files: [] };
}

export function revisionRun(design: Design, files: Tree, diagnoses: Diagnosis[]): RunStart {
  const points = [...new Set(diagnoses.map(({ cause, change }) => `- (${cause}) ${change}`))].slice(0, MAX_DIAGNOSES);
  const spec = `${designSpec(design.task)}

## The revision

The library is already built. Agents have used it, and an auditor names the changes that would have spared them failed tests or excess code. Revise the library and its README, and nothing more. It will be judged on other problems, so mend causes, not cases.

${points.join('\n')}`;
  const first = designRun(design);
  return { ...first, title: `${first.title}, revised`, spec, files };
}

export function trialRun(trial: Trial, library: Library | null, { prompts, trialReplies }: Plan): RunStart {
  const { task, problem, implementer, attempt } = trial;
  const prompt = `${library ? prompts.withLibrary : prompts.withoutLibrary}\n\n${IMPLEMENTER_RULES}`;
  const provided = library ? describeLibrary(library) : 'No library is installed.';
  const packages = problem.packages ? ` You may also use these packages: ${problem.packages.join(', ')}.` : '';
  // The public benchmark's problems name these places.
  const places = /\/(workspace|library)\b/.test(problem.instruction)
    ? ` /workspace is the root of your files, and /library is ${LIBRARY_FOLDER}/.`
    : '';
  return {
    title: `${problem.name}: ${implementer.label} with ${library?.name ?? 'no library'}, attempt ${attempt}`,
    spec: `${problem.instruction}\n\n## Your environment\n\nWrite ${LANGUAGE_NAMES[task.language]}. ${provided}${packages}${places}`,
    settings: {
      ...settingsFor(task, implementer.choice, library, problem),
      role: implementerRole.name,
      overrides: { [implementerRole.name]: { prompt } },
      maxReplies: trialReplies,
    },
    program: ['Solve the problem in the spec.'],
    files: [...problem.starter, ...movedInto(library?.files ?? [], LIBRARY_FOLDER)],
  };
}

function stepsIn(events: readonly RunEvent[]): string {
  const steps = events.flatMap((event) => {
    if (event.type === 'answered') return `Answer: ${event.text}`;
    if (event.type !== 'replied') return [];
    return [event.reply.text, ...event.reply.calls.map((call) => `Call: ${call.name} ${call.arguments}`)];
  });
  return steps
    .flatMap((step) => step.slice(0, MAX_STEP_LENGTH).toWellFormed() || [])
    .join('\n\n')
    .slice(0, 1e6);
}

export function auditRun(
  { task, problem, implementer }: Trial,
  { library, grade, events, symptoms }: { library: Library; grade: Grade; events: RunEvent[]; symptoms: Symptom[] },
  auditor: ModelChoice,
): RunStart {
  const staged = new StagedContents();
  const written = staged.put([
    ['failures.txt', grade.failures.map(({ name, message }) => `${name}: ${message}`).join('\n')],
    ['steps.txt', stepsIn(events)],
  ]);
  const sizeOf = (metrics: Metrics | null): string =>
    SCORED.map((key) => `${METRIC_NAMES[key].toLowerCase()} ${Math.round(metrics?.[key] ?? 0)}`).join(', ');
  const questions: Record<Symptom, string> = {
    failed_tests: `Symptom: the solution failed ${grade.total - grade.passed} of ${grade.total} tests. Why?`,
    excess_code: `Symptom: the solution (${sizeOf(grade.metrics)}) is longer than the reference (${sizeOf(problem.reference.metrics)}). Why?`,
  };
  return {
    title: `${problem.name}: audit of ${implementer.label} with ${library.name}`,
    spec: `${problem.instruction}

## The files

${LIBRARY_FOLDER}/ holds \`${library.name}\`, the library under audit. solution/ is what the programmer wrote, steps.txt is how, and failures.txt lists the tests that it failed, which are in tests/. reference/ is a good solution with ${problem.reference.library}.`,
    settings: { ...settingsFor(task, auditor, library), role: auditorRole.name, maxReplies: AUDIT_REPLIES },
    program: symptoms.map((symptom) => questions[symptom]),
    files: [
      ...movedInto(library.files, LIBRARY_FOLDER),
      ...movedInto(problem.tests, 'tests'),
      ...movedInto(problem.reference.files, 'reference'),
      ...written,
      ...movedInto(grade.files, 'solution'),
    ],
    contents: staged.contents,
  };
}
