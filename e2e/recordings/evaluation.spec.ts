import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { encode, openSandbox } from '../support/sandbox.ts';
import { expect, test } from '../support/app.ts';
import { execute } from '../../test/support/execute.ts';
import { folderWith } from '../../test/support/folders.ts';
import { tabwright } from '../support/command.ts';
import { NATIVE_PYTHON } from '../../test/support/native-python.ts';
import { solver, type Problem } from '../../test/support/problems.ts';
import { allRecordings, ROOT } from './recordings.ts';

const largest = [...allRecordings()].sort(([, a], [, b]) => b.nativeTests.passed - a.nativeTests.passed).slice(0, 3);

for (const [name, { finalFiles }] of largest)
  test(`coverage of ${name} is native coverage.py’s`, async ({ page }) => {
    const cwd = folderWith(finalFiles);
    await execute(
      NATIVE_PYTHON,
      ['-m', 'coverage', 'run', '--source=.', '-m', 'pytest', '--continue-on-collection-errors'],
      { cwd },
    );
    const { stdout } = await execute(NATIVE_PYTHON, ['-m', 'coverage', 'json', '-q', '-o', '-', '-i'], { cwd });
    const native = Object.entries<{ summary: Record<string, number> }>(JSON.parse(stdout).files).map(
      ([path, { summary }]) => ({
        path,
        statements: summary.num_statements,
        covered: summary.covered_lines,
      }),
    );
    expect(native.some(({ covered, statements }) => covered > 0 && covered < statements)).toBe(true);

    const { call } = await openSandbox(page);
    expect(new Set(await call('coverage', encode(finalFiles)))).toEqual(new Set(native));
  });

const HUMANEVAL = resolve(ROOT, 'data/HumanEval.jsonl.gz');

// Any one problem may need what the sandbox lacks, so all are solved. A wrong answer fails the same way in each.
/** All 164 take minutes. */
const FIRST = Number(process.env.TABWRIGHT_HUMANEVAL ?? 20);

for (const [name, bodyOf, passed, first] of [
  ['the canonical solutions', (problem: Problem) => problem.canonical_solution, FIRST, FIRST],
  ['empty bodies', () => '    pass\n', 0, 20],
] as const)
  test(`on HumanEval, ${name} score ${passed} of ${first}`, async ({ serve }) => {
    test.setTimeout(2_400_000);
    const problems: Problem[] = String(gunzipSync(readFileSync(HUMANEVAL)))
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    const server = await serve(solver(problems, bodyOf));
    const model = { model: 'scripted', base_url: server.url, window: 8192 };
    const manifest = {
      humaneval: { file: HUMANEVAL, first },
      methods: ['one-shot'],
      seeds: 1,
      concurrency: 2,
      models: [model],
    };
    const [folder, out] = [folderWith({ 'b.json': JSON.stringify(manifest) }), folderWith()];
    const { code, stderr } = await tabwright(['bench', join(folder, 'b.json'), '--out', out]);
    expect(code, stderr).toBe(0);

    const { runs } = JSON.parse(readFileSync(join(out, 'benchmark.json'), 'utf8'));
    expect(runs).toHaveLength(first);
    expect(runs.filter(({ passAt1 }: { passAt1: number }) => passAt1 !== (100 * passed) / first)).toEqual([]);
    const sent = server.received.flatMap(({ asked }) => [asked.system, ...asked.turns.map(({ text }) => text)]).join();
    const assertions = problems.flatMap(({ test: code }) => code.match(/assert .*candidate.*/g) ?? []);
    expect(assertions.length).toBeGreaterThan(1000);
    expect(['def check(', ...assertions].filter((line) => sent.includes(line))).toEqual([]);
  });
