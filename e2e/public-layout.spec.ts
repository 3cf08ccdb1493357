import { expect } from '@playwright/test';
import { filesIn, folderWith } from '../test/support/folders.ts';
import { NATIVE_PYTHON } from '../test/support/native-python.ts';
import { nativeOutcomes } from './support/native-python.ts';
import { downloadWheels, PYODIDE_PLATFORM, serveFolders, startIndex } from './support/python-index.ts';
import { openSandbox, test } from './support/sandbox.ts';

const TASK = 'test/public-layout/ledger';
const PROBLEM = 'evaluation/running-total';

test('a pytest grader that calls subprocess.run gives what native pytest gives', async ({ sandbox }) => {
  const { graded } = await sandbox.grade(filesIn(TASK));
  expect(graded.map(({ library, grade }) => [library, grade.passed, grade.total])).toEqual([
    ['click', 9, 9],
    ['no-library', 5, 9],
  ]);

  for (const { library, grade } of graded) {
    const workspace = folderWith({
      ...filesIn(`${TASK}/${PROBLEM}/workspace`),
      ...filesIn(`${TASK}/${PROBLEM}/solution/${library}`),
    });
    const native = Object.entries(
      await nativeOutcomes(filesIn(`${TASK}/${PROBLEM}/tests`), {
        LDB_PROJECT: workspace,
        LDB_EXAMPLE_PYTHON: NATIVE_PYTHON,
      }),
    );
    const named = (wanted: string) => native.flatMap(([id, outcome]) => (outcome === wanted ? id : []));
    expect(grade.failures.map(({ name }) => name)).toEqual(named('failed'));
    expect(grade.passed).toBe(named('passed').length);
  }
});

const PINS = [
  'attrs==26.1.0',
  'deepdiff==8.6.2',
  'hypothesis==6.149.1',
  'jsonschema==4.17.3',
  'orderly-set==5.5.0',
  'pyrsistent==0.20.0',
  'sortedcontainers==2.4.0',
];

const GRADER = `import subprocess, sys
import jsonschema
from deepdiff import DeepDiff
from hypothesis import given, settings, strategies

@settings(max_examples=5, deadline=None, derandomize=True, database=None)
@given(strategies.lists(strategies.integers(), min_size=1, max_size=3))
def test_any(numbers):
    ended = subprocess.run([sys.executable, "/workspace/total.py", "-"], input="\\n".join(map(str, numbers)), capture_output=True, text=True)
    totals = [int(line) for line in ended.stdout.split()]
    jsonschema.validate(totals, {"type": "array", "minItems": 1})
    assert not DeepDiff(totals[-1], sum(numbers))
`;

test('a grader gets deepdiff, hypothesis and jsonschema from the index, and a solution no forbidden one', async ({
  page,
}) => {
  const index = await startIndex(PINS, undefined, 'any');
  const files = filesIn(TASK);
  files[`${PROBLEM}/tests/test_solution.py`] = GRADER;
  files['existing_library/click/config.yaml'] = 'source: click\nisolation_identifiers: [click, jsonschema]';
  files[`${PROBLEM}/solution/no-library/total.py`] = files[`${PROBLEM}/solution/no-library/total.py`].replace(
    'import sys',
    'import sys, jsonschema',
  );
  const { grade: gradeAll } = await openSandbox(page, { index: `${index.origin}/simple/` });
  const { graded } = await gradeAll(files).finally(index.close);
  expect(
    graded.map(({ grade }) => [grade.passed, grade.total]),
    JSON.stringify(graded),
  ).toEqual([
    [1, 1],
    [0, 1],
  ]);
});

const TWICE = `import subprocess, sys, sortedcontainers

def run(*arguments):
    ended = subprocess.run([sys.executable, *arguments], capture_output=True, text=True)
    assert ended.returncode == 0, ended.stderr

def test_twice():
    run("/workspace/total.py")
    run("/workspace/total.py")

def test_a_package_that_nothing_imports():
    run("-c", "__import__('pytz')")
`;

test('another version stands in for a compiled package, which each run of a solution can import', async ({ page }) => {
  const index = await serveFolders([
    await downloadWheels(['rpds-py==0.27.1', 'sortedcontainers==2.4.0']),
    await downloadWheels(['rpds-py==2026.12.2'], PYODIDE_PLATFORM),
  ]);
  const files = Object.fromEntries(Object.entries(filesIn(TASK)).filter(([path]) => !path.includes('no-library')));
  files['environment/requirements.txt'] = 'sortedcontainers==2.4.0\npytz\nidna\nnot-on-the-index==1\n';
  files['existing_library/click/config.yaml'] += 'related_dependencies: {rpds: rpds-py==0.27.1}\n';
  files[`${PROBLEM}/solution/click/total.py`] = 'import click, idna, rpds\nprint(rpds.List([1]).first)\n';
  files[`${PROBLEM}/tests/test_solution.py`] = TWICE;
  const { grade } = await openSandbox(page, { index: `${index.origin}/simple/` });
  const { graded, notes } = await grade(files).finally(index.close);
  expect(graded).toMatchObject([
    { grade: { passed: 1, total: 2, failures: [{ message: "ModuleNotFoundError: No module named 'pytz'" }] } },
  ]);
  expect(notes).toEqual([expect.stringMatching(/^rpds-py 2026.12.2 stands in for what rpds-py==0.27.1 asks for: /)]);
});
