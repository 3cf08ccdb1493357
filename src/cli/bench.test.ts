import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ARITHMETIC, arithmeticModel, isImplementer } from '../../test/support/arithmetic.ts';
import { serve, tabwright } from '../../test/support/command.ts';
import { filesIn, folderWith, inFolder } from '../../test/support/folders.ts';
import { KEY } from '../../test/support/model-server.ts';
import { nativeRuntime } from '../../test/support/native-runtime.ts';
import { builder, SPEC, WRONG } from '../../test/support/sums.ts';

function bench(
  manifest: object,
  { out = folderWith(), files = inFolder('arithmetic', ARITHMETIC), flags = [] as string[] } = {},
) {
  const text = manifest instanceof Uint8Array ? manifest : JSON.stringify(manifest);
  const path = join(folderWith({ ...files, 'bench.yaml': text }), 'bench.yaml');
  return tabwright(['bench', path, '--out', out, ...flags], { runtime: nativeRuntime }).then((ended) => ({
    ...ended,
    out,
  }));
}

const resultIn = (folder: string) => JSON.parse(readFileSync(join(folder, 'ldb-result.json'), 'utf8'));
const withoutTimes = (result: unknown) =>
  JSON.parse(
    JSON.stringify(result, (key, value) => (/^(elapsed|started_at|finished_at)$/.test(key) ? undefined : value)),
  );

const modelAt = (url: string) => ({ label: 'scripted', model: 'scripted', base_url: url, window: 8192 });

const BAD_REFERENCE = { 'evaluation/triple/solution/commander/main.js': 'console.log(12);' };

test('a problem whose reference fails is left out with a note, unless the folder’s experiment has it', async () => {
  const server = await serve(arithmeticModel(['Number']));
  const manifest = {
    tasks: ['arithmetic'],
    conditions: ['no-library'],
    implementers: [modelAt(server.url)],
    attempts: 1,
  };
  const files = inFolder('arithmetic', { ...ARITHMETIC, ...BAD_REFERENCE });
  const { code, stderr, out } = await bench(manifest, { files });
  expect([code, resultIn(out).trials]).toMatchObject([0, [{ problem: 'double' }]]);
  expect(stderr).toContain('arithmetic/triple is left out: its reference passes 1 of 2');
  expect(JSON.parse(filesIn(out)['strict-ldb-result.json']).trials).toMatchObject([{ problem: 'double' }]);

  const whole = await bench(manifest);
  const resumed = await bench(manifest, { files, out: whole.out });
  expect([resumed.code, resultIn(whole.out).trials.length]).toEqual([2, 2]);
  expect(resumed.stderr).toContain('arithmetic/triple cannot be used, and the experiment in the folder has it');
});

test('two merged shards equal one whole run', async () => {
  const [good, bad] = [await serve(arithmeticModel(['Number'])), await serve(arithmeticModel(['parseInt']))];
  const model = (label: string, url: string) => ({
    label,
    model: 'scripted',
    base_url: url,
    window: 16_000,
    price: { input: 1, output: 1 },
  });
  const manifest = {
    tasks: [{ task: 'arithmetic', problems: ['double'] }],
    conditions: ['designed', 'no-library'],
    designers: [model('good', good.url), model('bad', bad.url)],
    implementers: [model('one', good.url), model('two', good.url)],
    auditor: model('auditor', good.url),
    attempts: 1,
  };
  const requests = () => good.received.length + bad.received.length;
  const whole = await bench(manifest);
  expect(whole.code, whole.stderr).toBe(0);
  expect(whole.stdout).toMatch(/^Designed by good: 100\.0 .*\nNo library: 91\.7 .*\nDesigned by bad: 25\.0 /);
  const once = requests();

  const shards = [
    await bench(manifest, { flags: ['--shard', '2/2'] }),
    await bench(manifest, { flags: ['--shard', '1/2'] }),
  ];
  expect(shards.map(({ code, out }) => [code, resultIn(out).meta.complete])).toEqual([
    [0, false],
    [0, false],
  ]);
  expect(requests()).toBe(2 * once);

  const merged = folderWith();
  expect(await tabwright(['merge', ...shards.map(({ out }) => out), '--out', merged])).toMatchObject({
    code: 0,
    stdout: whole.stdout,
  });
  expect(withoutTimes(resultIn(merged))).toEqual(withoutTimes(resultIn(whole.out)));
  expect(Object.keys(filesIn(merged)).sort()).toEqual(Object.keys(filesIn(whole.out)).sort());
  expect(JSON.stringify(filesIn(merged))).not.toContain(KEY);
});

test('an experiment that its cap stops is resumed from the folder, and pays for nothing twice', async () => {
  const server = await serve(arithmeticModel(['Number']));
  const model = { base_url: server.url, price: { input: 1, output: 1 } };
  const manifest = {
    tasks: ['arithmetic'],
    conditions: ['designed'],
    designers: [model],
    implementers: [model],
    attempts: 1,
  };
  const capped = await bench({ ...manifest, max_cost: 0.001 });
  expect([capped.code, server.received.length]).toEqual([1, 1]);
  expect(capped.stderr).toContain('Raise the cap');
  expect(await bench(manifest, { out: capped.out })).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('100.0'),
  });
  // A plan, a write and a completion for the design, and one reply for each trial.
  expect(server.received).toHaveLength(5);

  const again = await bench(manifest);
  expect((await tabwright(['merge', capped.out, again.out, '--out', folderWith()])).stderr).toContain(
    'each ran the same job',
  );
});

test('bad input and a refused key end in one clear line, and score nothing', async () => {
  const server = await serve(arithmeticModel(['Number']), {
    mishap: ({ asked }) => isImplementer(asked) && { status: 401, body: {} },
  });
  const manifest = { tasks: ['arithmetic'], implementers: [{ base_url: server.url }], attempts: 1 };
  const changed = (files: Record<string, string>) => ({ files: inFolder('arithmetic', { ...ARITHMETIC, ...files }) });
  const lastLine = async (ending: Promise<{ code: number; stderr: string }>) => {
    const { code, stderr } = await ending;
    return `${code} ${stderr.trim().split('\n').at(-1)}`;
  };
  expect(await lastLine(bench({ ...manifest, attempts: 'many' }))).toMatch(/^2 error: bench.yaml, attempts: /);
  expect(await lastLine(bench(manifest, { flags: ['--shard', '0/2'] }))).toMatch(/^2 .*I from 1 to N/);
  const listing = { ...manifest, tasks: [{ task: 'arithmetic', problems: ['double', 'triple'] }] };
  expect(await lastLine(bench(listing, changed(BAD_REFERENCE)))).toMatch(
    /^2 error: arithmetic\/triple cannot be used, and the manifest lists it: its reference passes 1 of 2/,
  );
  const elsewhere = { ...manifest, auditor: { base_url: server.url.replace('127.0.0.1', 'localhost') } };
  expect(await lastLine(bench(elsewhere))).toMatch(/^2 error: TABWRIGHT_API_KEY would go to 127.0.0.1 and localhost/);
  expect(server.received).toEqual([]);

  const refused = await bench(manifest);
  expect(refused.code).toBe(2);
  expect(resultIn(refused.out).trials.map(({ outcome, score }: never) => [outcome, score])).toEqual(
    Array(4).fill(['rerun', null]),
  );
  expect(await lastLine(bench({ ...manifest, trial_replies: 5 }, { out: refused.out }))).toMatch(
    /^2 .*another experiment/,
  );
  const other = await bench({ ...manifest, trial_replies: 5, max_calls: 0, max_cost: 0 });
  expect(await lastLine(tabwright(['merge', refused.out, other.out, '--out', folderWith()]))).toMatch(
    /^2 .*not shards of the same/,
  );
  expect(await lastLine(tabwright(['merge', refused.out, '--out', folderWith()]))).toMatch(/^1 .*no result for 4 jobs/);
});

test('CodeT keeps the sample that passes, and merged shards equal one whole run', async () => {
  const server = await serve(builder(WRONG));
  const manifest = {
    tasks: [{ task: 'sums.md', domain: 'node' }],
    methods: ['codet', 'L2MAC'],
    seeds: 1,
    concurrency: 1,
    models: [modelAt(server.url)],
    judge: modelAt(server.url),
  };
  const whole = await bench(manifest, { files: { 'sums.md': SPEC } });
  expect(whole.code, whole.stderr).toBe(0);
  expect(JSON.parse(filesIn(whole.out)['benchmark.json']).runs).toMatchObject([
    { method: 'codet', passed: 1, failed: 0, calls: 3, modelJudgedFeatures: 50 },
    { method: 'l2mac', passed: 1, failed: 0, calls: 2, modelJudgedFeatures: 50 },
  ]);

  const saved = { 'sums.md': `\uFEFF${SPEC.replaceAll('\n', '\r\n')}` };
  const shards = [
    await bench(manifest, { files: saved, flags: ['--shard', '1/2'] }),
    await bench(manifest, { files: saved, flags: ['--shard', '2/2'] }),
  ];
  const merged = folderWith();
  const ended = await tabwright(['merge', ...shards.map(({ out }) => out), '--out', merged]);
  expect(ended).toMatchObject({ code: 0, stdout: whole.stdout });
  expect(JSON.stringify(filesIn(merged))).not.toContain(KEY);
});

test('a benchmark’s manifest that cannot run is refused with the cause', async () => {
  const models = [modelAt('http://127.0.0.1:9/v1')];
  for (const [manifest, cause] of [
    [{ tasks: ['url-shortner'], models }, 'There is no task url-shortner'],
    [{ tasks: ['chat'], methods: ['magic'], models }, 'methods'],
    [{ humaneval: 'p.jsonl', models }, 'Line 1 of p.jsonl'],
  ] as const)
    expect(await bench(manifest, { files: { 'p.jsonl': '[' } })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(cause),
    });
});

test('a manifest reads the same in UTF-16, and one in Windows-1252 is refused', async () => {
  const models = [modelAt((await serve(builder())).url)];
  const text = JSON.stringify({ title: 'Café', tasks: ['chat'], models, max_calls: 0 });
  for (const encoding of ['utf8', 'utf16le'] as const) {
    const { out, stderr } = await bench(Buffer.from(`\uFEFF${text}`, encoding));
    expect(filesIn(out)['experiment.json'], stderr).toContain('Café');
  }
  expect(await bench(Buffer.from(text, 'latin1'))).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/bench.yaml is not UTF-8.*Save it as UTF-8/),
  });
});

test('specs whose files have like names are each a task', async () => {
  const paths = ['1-spec.md', '2-spec.md', 'a/sums.md', 'b/sums.md', '3-alone.md', 'chat.md'];
  const files = Object.fromEntries(paths.map((path) => [path, `${SPEC}3. Be ${path}.`]));
  const models = [modelAt((await serve(builder())).url)];
  const { out, stderr } = await bench({ tasks: [...paths, 'chat'], models, seeds: 1, max_calls: 0 }, { files });
  expect(stderr).toContain('7 runs');
  const { runs } = JSON.parse(filesIn(out)['benchmark.json']);
  expect(runs.map(({ task }: never) => task)).toEqual([
    '1-spec',
    '2-spec',
    'sums',
    'sums 2',
    'alone',
    'chat 2',
    'chat',
  ]);
});
