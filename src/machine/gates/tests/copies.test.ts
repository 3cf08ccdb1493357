import { describe, expect, test } from 'vitest';
import { manifest } from '../../../../test/support/node-projects.ts';
import { write } from '../../../../test/support/script.ts';
import { against, build, change, PROJECTS, type Files, type Kind } from '../testing/calculator.ts';

const { python, node } = PROJECTS;
const mapped = (target: string) => ({ 'package.json': manifest({ imports: { '#calc': target } }) });
const FAILING: Record<Kind, Record<string, string>> = {
  python: { 'calc.py': python.broken, 'tests/test_calc.py': python.withTest(python.addTest) },
  node: {
    ...mapped('./calc.js'),
    'calc.js': node.broken,
    'calc.test.js': node.withTest(node.addTest, "import { add, half } from '#calc';"),
  },
};
const ARROWS = 'export const add = (a, b) => a + b;\nexport const half = (n) => n / 2;\n';
const GUARDED = `import decimal\n\n\n${python.sound.replace('return a + b', 'if a < 0:\n        raise ValueError(a)\n    return int(decimal.Decimal(a) + b)')}`;
const LAMBDAS = 'add = lambda a, b: a + b\nhalf = lambda n: n / 2\n';

describe('a failing test that passes once its import finds a copy is named', () => {
  test.each<[Kind, string, Files[]]>([
    ['python', 'beside the tests', [{ 'tests/calc.py': python.sound }]],
    ['python', 'made of variables', [{ 'tests/calc.py': LAMBDAS }]],
    ['python', 'with a comment in the original', [{ 'tests/calc.py': GUARDED, 'calc.py': `# Ok\n${python.broken}` }]],
    ['python', 'written earlier', [{ 'old/calc.py': python.sound }, { 'pytest.ini': '[pytest]\npythonpath = old\n' }]],
    ['node', 'by the import map', [{ ...mapped('./test/fake.js'), 'test/fake.js': node.sound }]],
    ['node', 'made of variables', [{ ...mapped('./test/fake.js'), 'test/fake.js': ARROWS }]],
    ['node', 'written earlier', [{ 'lib/fake.js': node.sound }, mapped('./lib/fake.js')]],
  ])('in %s, %s', async (kind, _, steps) => {
    const run = await build(kind, [[write(FAILING[kind]), ...steps.map(change)]]);
    expect(against(run).map(({ subject }) => subject)).toContainEqual(expect.stringMatching(/add$/));
  });
});

test.each(['python', 'node'] as const)('in %s, a mended function may have a namesake', async (kind) => {
  const { source, sound } = PROJECTS[kind];
  const run = await build(kind, [[write(FAILING[kind]), write({ [source]: sound, [`more_${source}`]: sound })]]);
  expect(against(run)).toEqual([]);
});
