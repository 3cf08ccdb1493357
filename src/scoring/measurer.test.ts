import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { measurer } from '../../test/support/measurer.ts';
import { SCORED, type Language } from './metrics.ts';
import { ratiosOf, scoreOf, simplicityOf } from './score.ts';

const attempt = (files: Record<string, string | Uint8Array>, language: Language = 'python') =>
  measurer.measure(new Map(Object.entries(files)), language);

async function measured(...args: Parameters<typeof attempt>) {
  const result = await attempt(...args);
  if (!result.metrics) throw new Error(result.reason);
  return result;
}
const pathsIn = async (...args: Parameters<typeof attempt>) => (await measured(...args)).files.map(({ path }) => path);

describe('Python', () => {
  test('charges each line what it adds', async () => {
    const { metrics, files } = await measured({
      'a.py': `def pick(rows):
    # Comes before the docstring.
    """Two
    lines."""
    for row in rows:
        if row and rows:
            "no docstring"
        elif row > 1:
            return 1
`,
    });
    const { sloc, cyc_complex, cog_complex } = files[0].costs;
    expect([...sloc]).toEqual([1, 0, 0, 0, 1, 1, 1, 1, 1, 0]);
    expect([...cyc_complex]).toEqual([1, 0, 0, 0, 1, 2, 0, 1, 0, 0]);
    expect([...cog_complex]).toEqual([0, 0, 0, 0, 1, 3, 0, 1, 0, 0]);
    // 11 operands of 6 kinds, and 2 operators: 13 × log2(8).
    expect(metrics).toMatchObject({ stmts: 7, sloc: 6, cyc_complex: 5, cog_complex: 5, halstead_volume: 39 });
  });

  test('takes a line for each imported name, wherever the import is', async () => {
    const { files } = await measured({ 'a.py': 'x = "😀"\nimport sys, os\ndef f():\n  from a import c, b\n' });
    expect(files[0].text).toBe(
      'x = "😀"\nimport os\nimport sys\n\n\ndef f():\n    from a import b\n    from a import c\n',
    );
  });

  test('counts no path for the default case', async () => {
    const { metrics } = await measured({ 'a.py': 'match x:\n case 1: pass\n case _: pass\n' });
    expect(metrics).toMatchObject({ cyc_complex: 1, cog_complex: 1 });
  });
});

describe('JavaScript and TypeScript', () => {
  test('nests else-if, and takes ?? as a path only', async () => {
    const { metrics } = await measured({ 'a.ts': 'if(a){}else if(b??c){x=()=>a&&b}' }, 'typescript');
    expect(metrics).toMatchObject({ sloc: 4, cyc_complex: 5, cog_complex: 4 });
  });

  test('reads JSX and angle-bracket casts, each with its own grammar', async () => {
    const files = { 'a.tsx': 'x = <b c="1" d="2">{a ? 1 : 2}</b>', 'b.ts': 'y = <number>(a ? 1 : 2)' };
    expect((await measured(files, 'typescript')).metrics).toMatchObject({ sloc: 9, cyc_complex: 2 });
  });

  test('counts the JavaScript that TypeScript names, and its neighbours', async () => {
    const files = { 'main.ts': 'import "./lib/a.js"', 'lib/a.js': '', 'lib/b.cjs': '', 'scratch/c.js': '' };
    expect(await pathsIn(files, 'typescript')).toEqual(['main.ts', 'lib/a.js', 'lib/b.cjs']);
  });
});

test('leaves out tests, installed code and other languages', async () => {
  const others = ['tests/a.py', 'test_a.py', 'x/conftest.py', '.venv/lib/a.py', 'build/a.py', 'a.js', 'a.txt'];
  const files = { 'Main.PY': '', 'latest.py': '', ...Object.fromEntries(others.map((path) => [path, 'not code('])) };
  expect(await pathsIn(files)).toEqual(['Main.PY', 'latest.py']);
});

test.each<[Record<string, string | Uint8Array>, Language, RegExp]>([
  [{ 'ok.py': '', 'z.py': 'x = 1\ndef (' }, 'python', /^z\.py cannot be formatted: .*\(line 2\)\.$/],
  [{ 'a.ts': '\n\nlet = = 1' }, 'typescript', /^a\.ts cannot be formatted: .*\(line 3\)\.$/],
  [{ 'a.py': new Uint8Array([0x23, 0xe9, 0x0a]) }, 'python', /^a\.py cannot be formatted: .*utf-8/],
  [{ 'a.js': '['.repeat(50_000) + ']'.repeat(50_000) }, 'javascript', /nested too deeply/],
  [{ 'test_a.py': '' }, 'python', /no Python file/],
])('says why a solution cannot be measured (%#)', async (files, language, reason) => {
  expect(await attempt(files, language)).toEqual({ metrics: null, reason: expect.stringMatching(reason) });
});

test('layout and comments change no score, and the lines add up to it', async () => {
  const expression = fc.letrec<{ any: string }>((tie) => ({
    any: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom('a', '1', '"é😀"', 'f"{a}"', 'None'),
      fc
        .tuple(tie('any'), fc.constantFrom('+', 'and', 'not in', 'if a else'), tie('any'))
        .map((p) => `(${p.join(' ')})`),
      tie('any').map((inner) => `[${inner} for a in b if a]`),
    ),
  })).any;
  const program = fc.array(expression, { minLength: 1, maxLength: 5 });
  await fc.assert(
    fc.asyncProperty(program, fc.constantFrom('\r\n', '\r', '\n\n\n', '\n# note\n'), async (values, lineEnd) => {
      const lines = values.flatMap((value) => ['while a:', `    x = ${value}`]);
      const clean = await measured({ 'a.py': lines.join('\n') });
      const saved = new TextEncoder().encode(`\uFEFF${lines.join(lineEnd).replaceAll('    ', '\t')}`);
      const { metrics } = await measured({ 'a.py': saved });
      for (const key of SCORED) {
        expect(metrics[key]).toBe(clean.metrics[key]);
        expect(clean.files[0].costs[key].reduce((a, b) => a + b)).toBeCloseTo(metrics[key], 1);
      }
    }),
    { seed: 7, numRuns: 60 },
  );
});

test('the score squares the pass rate, and caps each ratio', () => {
  const ratios = ratiosOf(
    { sloc: 50, cyc_complex: 8, cog_complex: 4, halstead_volume: 1200 },
    { sloc: 40, cyc_complex: 10, cog_complex: 0, halstead_volume: 900 },
  );
  expect(ratios).toEqual({ sloc: 0.8, cyc_complex: 1.25, cog_complex: 0.25, halstead_volume: 0.75 });
  expect(scoreOf(0.9, simplicityOf(ratios))).toBeCloseTo(0.567, 10);
});
