import { expect, test } from 'vitest';
import { ARITHMETIC, tiny } from '../../../test/support/arithmetic.ts';
import { newEngine } from '../../../test/support/engine.ts';
import { nativeRuntime } from '../../../test/support/native-runtime.ts';
import { stagingEnvironment } from '../../engine/experiments/execution.ts';
import { admit } from '../tasks/admission.ts';
import { readLibrary } from '../tasks/library-folder.ts';
import { readTasks } from '../tasks/task-folder.ts';
import { checkProblem } from './check-problem.ts';
import { emptyCase, toTask, type OwnLibrary, type TypedCase } from './own-library.ts';

const brought = readLibrary(new Map(Object.entries(tiny('Number'))), 'tiny');
const OWN: OwnLibrary = { ...brought, format: 1, id: 'own', files: [...brought.files], problems: [] };
const DOUBLES = `import { number } from 'tiny';\nconsole.log(2 * number());\n`;
const ALONE = `// import { number } from 'tiny';\nconsole.log(2 * process.argv[2]);\n`;
const EIGHT = { args: '4', stdout: '8' };

const newStaging = async () => stagingEnvironment(await newEngine({ runtime: nativeRuntime }));
const problemWith = (reference: string, cases: Partial<TypedCase>[]) => ({
  id: 'p',
  name: 'double',
  instruction: 'Double it.',
  reference,
  cases: cases.map((each) => ({ ...emptyCase(), ...each })),
  admitted: null,
  draft: null,
});

test.each([
  ['imports the library', DOUBLES, [EIGHT]],
  ['works out the library’s name', `console.log(2 * (await import('ti' + 'ny')).number());`, [EIGHT]],
  ['prints nothing in one case', `import 'tiny';\nif (process.argv[2]) console.log(8);`, [EIGHT, {}]],
])('a reference that %s is admitted', async (_, reference, cases) => {
  expect((await checkProblem(OWN, problemWith(reference, cases), await newStaging())).admitted).not.toBeNull();
});

test.each([
  [ALONE, [EIGHT], /never imports tiny/],
  [`import 'tiny';`, [{}], /program that does nothing/],
  [DOUBLES, [EIGHT, { compare: 'contains' as const, stdout: ' \n' }], /^Case 2 expects nothing/],
])('a problem that says nothing of the library is refused (%#)', async (reference, cases, cause) => {
  expect(await checkProblem(OWN, problemWith(reference, cases), await newStaging())).toEqual({
    admitted: null,
    complaints: [expect.stringMatching(cause)],
  });
});

test('an experiment leaves out such problems of a task’s folder too', async () => {
  const cases = JSON.stringify({ entry: 'main.js', cases: [{ name: 'it ends', args: ['1'], exit_code: 0 }] });
  const folder = new Map(Object.entries({ ...ARITHMETIC, 'evaluation/double/tests/cases.json': cases }));
  for (const [source, cause] of [
    [readTasks(folder, 'arithmetic').tasks[0], 'program that does nothing'],
    [toTask(OWN, [problemWith(ALONE, [EIGHT])]), 'never imports tiny'],
  ] as const) {
    const { leftOut } = await admit(source, false, await newStaging(), () => undefined);
    expect(leftOut).toEqual([{ name: 'double', reason: expect.stringContaining(cause) }]);
  }
});
