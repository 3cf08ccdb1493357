import { expect, test } from 'vitest';
import { FOR_PROJECTS } from './archives.ts';
import { rulesOut } from './packages.ts';
import { undeclaredIn } from './undeclared.ts';

const undeclared = (files: Record<string, string>) =>
  Object.keys(
    undeclaredIn(new Map(Object.entries(files)), FOR_PROJECTS, ['flask', 'werkzeug', 'pyjwt', 'pytest'], [])?.modules ??
      {},
  );

test.each([
  [{ 'requirements.txt': 'pytest\n# Flask\nPyJWT  # not flask\n' }, ['flask', 'werkzeug']],
  [{ 'requirements.txt': '\uFEFFFLASK[async]>=3\r\npyjwt\r\n' }, []],
  [{ 'requirements/base.txt': 'Flask_Login==0.6.3\n', 'jwt.py': '' }, []],
  [{ 'setup.py': 'setup(description="Flask is not needed", install_requires=["PyJWT>=2"])' }, ['flask', 'werkzeug']],
  [{ 'setup.cfg': '[options]\ninstall_requires =\n    flask\n' }, ['jwt']],
  [{ 'pyproject.toml': '[tool.poetry.dependencies]\nflask = "^3"\n' }, ['jwt']],
])('what a clean install of %j lacks', (files, modules) => {
  expect(undeclared(files)).toEqual(modules);
});

test.each([
  ['Flask==1.1.2', true],
  ['flask (<3)', true],
  ['Flask~=2.0 ; python_version >= "3.8"', true],
  ['Flask==1.1.2; python_version < "3.6"', false],
  ['Flask[async]>=2,<9', false],
  ['Flask==3.*', false],
  ['Flask', false],
])('whether %s rules out the bundled version', (line, expected) => {
  expect(rulesOut(FOR_PROJECTS, { name: 'flask', line, path: '' })).toBe(expected);
});
