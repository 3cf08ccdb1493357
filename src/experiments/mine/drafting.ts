// A model drafts one problem, with its reference and cases, in a run of its own.
import { drafter } from '../../machine/roles/drafter.ts';
import { LIBRARY_FOLDER } from '../../run/confinement.ts';
import { movedInto } from '../../run/paths.ts';
import type { RunSettings } from '../../run/settings.ts';
import { titleOf } from '../../run/spec.ts';
import { LANGUAGE_NAMES } from '../../scoring/metrics.ts';
import { MAIN_FILE } from '../../scoring/sources.ts';
import type { RunStart } from '../job.ts';
import { kindForLanguage } from '../../kinds/index.ts';
import { describeLibrary } from '../libraries/briefs.ts';
import { stageLibrary } from '../tasks/admission.ts';
import { readCases } from '../tasks/cases.ts';
import { CASES_FILE } from '../tasks/grading.ts';
import { StagedContents, type Folder } from '../tree.ts';
import { asBrought, toTypedCase, type OwnLibrary, type OwnProblem } from './own-library.ts';

const MAX_REPLIES = 60;
const INSTRUCTION_FILE = 'instruction.md';

function specFor({ language, problems }: OwnLibrary, wish: string): string {
  const entry = MAIN_FILE[language];
  const taken = problems.flatMap(({ instruction }) => (instruction.trim() ? titleOf(instruction) : []));
  return `Write three files.
- ${INSTRUCTION_FILE}: a short title, then what the command-line program \`${entry}\` must do. It names no library, and it determines every expected output, so no case rests on one library's wording.
- ${entry}: a short, idiomatic ${LANGUAGE_NAMES[language]} reference, in one file, that leans on the library.
- ${CASES_FILE}: {"entry": "${entry}", "cases": [...]} with at least eight cases, edge cases included. A case has "name", and any of "args" (a list), "stdin", "files" (path to text) and "exit_code" (default 0). It expects one of "stdout" (exact text), "stdout_json" (a value) and "stdout_has" (a list of parts), and may add "stderr_has".
${taken.length > 0 ? `\nThese problems exist, so exercise something else: ${taken.join('; ')}.\n` : ''}${wish.trim() && `\nThe user asks: ${wish.trim()}\n`}`;
}

export function draftRun(own: OwnLibrary, wish: string, settings: Omit<RunSettings, 'kind'>): RunStart {
  const staged = new StagedContents();
  const library = stageLibrary(asBrought(own), staged);
  return {
    title: `A problem for ${own.name}`,
    spec: `${specFor(own, wish)}\n${describeLibrary(library)}`,
    settings: {
      ...settings,
      kind: kindForLanguage(own.language).name,
      confinement: { requirements: own.requirements, library: own.name, forbidden: [] },
      role: drafter.name,
      maxReplies: MAX_REPLIES,
    },
    program: ['Write the three files, then call complete_instruction.'],
    files: movedInto(library.files, LIBRARY_FOLDER),
    contents: staged.contents,
  };
}

/** What the model has written, and what is wrong with it as far as can be told without running it. */
export function readDraft(
  own: OwnLibrary,
  files: Folder,
): { written: Pick<OwnProblem, 'instruction' | 'reference' | 'cases'>; complaint: string | null } {
  const written = {
    instruction: files.get(INSTRUCTION_FILE) ?? '',
    reference: files.get(MAIN_FILE[own.language]) ?? '',
    cases: [],
  };
  const lacking = [INSTRUCTION_FILE, MAIN_FILE[own.language], CASES_FILE].filter((path) => !files.has(path));
  if (lacking.length > 0) return { written, complaint: `There is no ${lacking.join(' and no ')}.` };
  try {
    const cases = readCases(files.get(CASES_FILE) ?? '', CASES_FILE).cases.map(toTypedCase);
    return { written: { ...written, cases }, complaint: null };
  } catch (error) {
    return { written, complaint: (error as Error).message };
  }
}

export function mendingInstruction(complaints: string[]): string {
  return `The problem was not admitted. Mend whichever file is wrong, then call complete_instruction.\n${complaints.join('\n').slice(0, 2500).toWellFormed()}`;
}
