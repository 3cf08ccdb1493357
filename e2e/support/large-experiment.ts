// An experiment of any size with made-up results, for measuring and looking at the screens that show one.
import { strToU8, zipSync } from 'fflate';
import { DEFAULT_LIMITS } from '../../src/experiments/job.ts';
import { gridOf } from '../../src/experiments/libraries/grid.ts';
import type { Plan } from '../../src/experiments/libraries/plan.ts';
import { tabulate } from '../../src/experiments/results/tabulate.ts';
import { StagedContents } from '../../src/experiments/tree.ts';
import { CAUSES } from '../../src/run/diagnosis.ts';
import { NO_TOTALS } from '../../src/run/state.ts';
import { experimentFiles } from '../../src/sharing/experiment-file.ts';
import { sampleRun } from './samples.ts';

const agent = (label: string) => ({
  label,
  choice: {
    provider: 'custom',
    baseUrl: 'http://127.0.0.1/v1',
    model: label,
    window: 16_000,
    effort: null,
    price: null,
  },
});
const metricsOf = (size: number) => ({
  stmts: size,
  sloc: size,
  cyc_complex: size / 5,
  cog_complex: size / 4,
  halstead_volume: size * 30,
  parse_tokens: size * 9,
});

/** `problems` has the number in each task. Every trial has the log of a real, small build. */
export async function largeExperiment(problems: number[], changes: Partial<Plan> & { designerNames?: string[] } = {}) {
  const [staged, sample] = [new StagedContents(), await sampleRun()];
  const program = (name: string) =>
    staged.put([['main.py', `# ${name}\n${'print("a line of a solution")\n'.repeat(60)}`]]);
  const tasks = problems.map((count, task) => ({
    name: `task-${task + 1}`,
    language: 'python' as const,
    libraryName: 'kit',
    brief: 'A brief.',
    production: [{ name: 'real', files: [], requirements: ['real'], isInstalled: false }],
    forbidden: ['real'],
    mine: null,
    problems: Array.from({ length: count }, (_, index) => ({
      id: String(index),
      name: `problem-${index + 1}`,
      instruction: 'A sentence of the instruction. '.repeat(150),
      starter: [],
      exclude: [],
      production: 'real',
      reference: { library: 'real', files: program(`${task} ${index}`), metrics: metricsOf(40) },
      tests: [],
      grader: { kind: 'cases' as const },
      testCount: 10,
    })),
  }));
  const { designerNames = ['designer'], ...rest } = changes;
  const plan: Plan = {
    tasks,
    conditions: ['designed'],
    designers: designerNames.map(agent),
    implementers: ['one', 'two', 'three'].map(agent),
    attempts: 3,
    prompts: { withLibrary: '', withoutLibrary: '' },
    trialReplies: 40,
    auditor: agent('auditor'),
    revises: false,
    ...rest,
  };

  let seed = 7;
  const random = (below: number) => (seed = (seed * 48_271) % 2_147_483_647) % below;
  const finding = () => ({
    cause: CAUSES[random(5)],
    evidence: 'Some evidence. '.repeat(10),
    change: 'A change. '.repeat(15),
  });
  const done = (job: string, cost: number, outcome: object) => ({
    job,
    finishedAt: 0,
    seconds: 60,
    spent: { ...NO_TOTALS, calls: 9, cost },
    outcome,
  });
  const grid = gridOf(plan);
  const results = [
    ...grid.designs.map(({ id, designer }) =>
      done(id, 0.4 * 3 ** plan.designers.indexOf(designer), {
        kind: 'design',
        files: [],
        whyUnusable: null,
        quickStart: 'import kit\n\nkit.run()',
      }),
    ),
    ...grid.trials.flatMap(({ id, audit, design, condition }) => {
      const skill = design ? plan.designers.indexOf(design.designer) ** 2 % 7 : condition === 'production' ? 3 : -2;
      const passed = 10 - Math.max(0, random(9) - 6);
      const failures = Array(10 - passed).fill({ name: 'a case', message: 'What went wrong. '.repeat(10) });
      const grade = {
        files: program(id),
        metrics: metricsOf(62 - 5 * skill + random(30)),
        reason: null,
        passed,
        total: 10,
        failures,
      };
      const findings = { excess_code: finding(), ...(passed < 10 && { failed_tests: finding() }) };
      return [
        done(id, 0.12 + 0.01 * skill + random(50) / 1000, { kind: 'trial', ...grade, whyEnded: null }),
        ...(audit ? [done(audit, 0.05, { kind: 'audit', findings })] : []),
      ];
    }),
  ];
  const head = {
    title: 'A large experiment',
    createdAt: 0,
    document: { format: 1, kind: 'libraries', scorer: 1, plan, limits: DEFAULT_LIMITS, notes: [] },
  };
  const files = experimentFiles({
    ...head,
    results,
    runs: new Map(grid.trials.map(({ id }) => [id, sample.events])),
    contents: new Map([...staged.contents, ...sample.contents]),
  });
  return {
    stored: { head, results },
    zip: Buffer.from(zipSync(Object.fromEntries(files.map(([path, text]) => [path, strToU8(text)])))),
    result: tabulate(plan, grid, new Map(results.map((result) => [result.job, result])), 0),
  };
}
