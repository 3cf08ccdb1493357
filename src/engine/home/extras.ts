// The files that a copy of the project gets beside the run's own.
import { ignoredIn } from '../../kinds/ignored.ts';
import type { Kind } from '../../kinds/kind.ts';
import { wholeSpec } from '../../machine/spec-file.ts';
import { readProject, type ReadContent } from '../../run/contents.ts';
import { isJourney, JOURNEYS } from '../../run/journeys.ts';
import { clashingPath, isWithin } from '../../run/paths.ts';
import type { RunState } from '../../run/state.ts';
import type { Withholding } from '../../secrets/withholding.ts';
import { journeyTests } from '../../sharing/playwright/journey-tests.ts';

type Extra = [path: string, text: string];

const SPEC = 'SPEC.md';
const WORKFLOWS = '.github/workflows';

const masked = (extras: Extra[], withheld?: Withholding): Extra[] =>
  extras.map(([path, text]) => [path, withheld?.fromFile(text) ?? text]);

export async function journeyTestsOf(
  { files, check }: Pick<RunState, 'files' | 'check'>,
  read: ReadContent,
  withheld?: Withholding,
): Promise<Extra[]> {
  const journeys = [...files].filter(([path]) => isWithin(path, JOURNEYS) || isJourney(path));
  return masked(journeyTests(await readProject(new Map(journeys), read), check?.servers), withheld);
}

const workflowOf = (steps: readonly string[]): string => `name: Tests

on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
${steps.map((step) => `      - ${step.replaceAll('\n', '\n        ')}\n`).join('')}`;

/** An imported project has its own. None takes the place of a file of the run. */
async function repositoryFiles(state: RunState, kind: Kind, read: ReadContent): Promise<Extra[]> {
  if (state.origin) return [];
  const { toolchain } = kind;
  const paths = [...state.files.keys()];
  const isFree = (path: string): boolean => !state.files.has(path) && clashingPath(path, paths) === null;
  const extras: Extra[] = [
    [isFree(SPEC) ? SPEC : `original-${SPEC}`, `${wholeSpec(state)}\n`],
    ['.gitignore', [...ignoredIn(kind), ''].join('\n')],
  ];
  if (toolchain && !paths.some((path) => isWithin(path, WORKFLOWS) && /\/(ci|tests?)\.ya?ml$/.test(path)))
    extras.push([`${WORKFLOWS}/tests.yml`, workflowOf(await toolchain.workflow(state.files, read))]);
  return extras.filter(([path]) => isFree(path));
}

/** For a repository or a linked folder. They are there to be committed, so they come without their secrets. */
export async function extrasOf(
  state: RunState,
  kind: Kind,
  read: ReadContent,
  withheld: Withholding,
): Promise<Extra[]> {
  const extras = [...(await repositoryFiles(state, kind, read)), ...(await journeyTestsOf(state, read))];
  return masked(
    extras.filter(([path]) => !state.files.has(path)),
    withheld,
  );
}
