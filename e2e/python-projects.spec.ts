import { expect } from '@playwright/test';
import { filesIn } from '../test/support/folders.ts';
import { nativeOutcomes } from './support/native-python.ts';
import { PACKAGED } from './support/packaged-projects.ts';
import { outcomes, test } from './support/sandbox.ts';

test('a project is installed as its build backend would install it', async ({ sandbox: { check } }) => {
  for (const [name, files] of PACKAGED) {
    const { tests, lint, aborted } = await check(files);
    const failed = tests.filter(({ outcome }) => outcome !== 'passed');
    expect.soft([tests.length, failed, lint, aborted], name).toEqual([4, [], [], null]);
  }
});

test('what pip would not install cannot be imported, and the failure says why', async ({ sandbox: { check } }) => {
  const files = { 'src/shop/__init__.py': '', 'test_shop.py': 'import shop\n' };
  const misnamed = '[project]\nname = "other"\nversion = "1"\n[build-system]\nbuild-backend = "hatchling.build"\n';
  expect((await check(files)).tests[0].detail).toMatch(/No module named 'shop'[^]*only if a pyproject/);
  expect((await check({ ...files, 'pyproject.toml': misnamed })).tests[0].detail).toContain('no package named other');
});

test('children, the shell and time zones behave as on Linux', async ({ sandbox: { check } }) => {
  const cases = {
    ...filesIn('e2e/project-cases'),
    'pyproject.toml': '[project]\nname = "itsdangerous"\nversion = "9"\n',
    'src/itsdangerous/__init__.py': 'OWN = True\n',
  };
  const only = {
    'test_here.py': `import importlib.metadata, subprocess, pytest, itsdangerous
def test_own_copy_wins(): assert itsdangerous.OWN and importlib.metadata.version("itsdangerous") == "9"
@pytest.mark.parametrize("script", ["if true; then :; fi", "true &", "cat <<E", "echo $((1))", "cat -n", "echo | sort"])
def test_what_is_not_imitated_is_an_error(script):
    with pytest.raises(OSError, match="in this browser runtime"): subprocess.run(script, shell=True)
`,
  };
  const [report, native] = await Promise.all([check({ ...cases, ...only }), nativeOutcomes(cases)]);
  expect(report.tests.filter(({ outcome }) => outcome !== 'passed')).toEqual([]);
  expect(outcomes(report)).toMatchObject(native);
  expect([Object.keys(native).length, report.tests.length]).toEqual([26, 33]);
  expect(report.undeclared?.modules).not.toHaveProperty('itsdangerous');
});
