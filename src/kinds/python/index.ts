import { codeChecker } from '../../machine/checkers/code.ts';
import { CODE_WORDING, type CodeKind } from '../kind.ts';
import { prompts } from './prompts.ts';
import { shadowing } from './shadowing.ts';
import { conftestFor } from './support-files.ts';
import { unmigrated } from './unmigrated.ts';

const TEST_FILE = /(^|\/)(test_[^/]*|[^/]*_test)\.py$/;

export const python: CodeKind = {
  name: 'python',
  label: 'Python',
  prompts,
  tools: ['read', 'write', 'test', 'run'],
  source: /\.py$/,
  testFile: TEST_FILE,
  testSetup: /(^|\/)conftest\.py$/,
  supportFiles: conftestFor(TEST_FILE),
  gates: [shadowing, unmigrated],
  checker: codeChecker,
  hasPreview: true,
  wording: { ...CODE_WORDING, checker: 'Python: pylint and pytest', newFile: 'tests/test_acceptance.py' },
  examples: [
    { title: 'Small, in Python', folder: 'first-try', order: 1 },
    { title: 'Whole systems', folder: 'system-design', order: 3 },
  ],
  signsInSpec: [
    { words: /\b(python|flask|fastapi|django|pytest|pandas|sqlalchemy)\b/i, weight: 3, isName: true },
    { words: /\b(service|command[- ]line|CLI)\b/i, weight: 4 },
  ],
  toolchain: {
    runtime: 'python',
    mayUseContainers: false,
    hasCoverage: true,
    languages: ['python'],
    command: 'python',
    script: /\.py$/,
    manifest: /^(requirements\.txt|pyproject\.toml|setup\.py)$/,
    testCommand: 'python -m pytest',
    commands: async (files, read, start) => ({
      install: await (await import('./workflow.ts')).installCommand(files, read),
      start,
    }),
    ignored: ['__pycache__/', '.pytest_cache/', '.venv/', '*.egg-info/', 'instance/'],
    workflow: async (files, read) => (await import('./workflow.ts')).workflowFor(files, read),
    packaging: (name) =>
      `It is imported as \`${name}\`, so put the package in \`${name}/\` with an \`__init__.py\`. Only its tests may import pytest.`,
    // A folder with no __init__.py imports too, and holds nothing.
    importProbe: (name) => [
      'probe.py',
      `import importlib\nassert importlib.import_module(${JSON.stringify(name)}).__file__, "it has no __init__.py"`,
    ],
  },
};
