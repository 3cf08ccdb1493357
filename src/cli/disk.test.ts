// What the command does when the disk fails it.
import { appendFileSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { ARITHMETIC, arithmeticModel } from '../../test/support/arithmetic.ts';
import { serve, tabwright } from '../../test/support/command.ts';
import { execute } from '../../test/support/execute.ts';
import { filesIn, folderWith, inFolder } from '../../test/support/folders.ts';
import { nativeRuntime } from '../../test/support/native-runtime.ts';
import { program, write } from '../../test/support/script.ts';
import { servePage } from './serve.ts';

/** No process may make a file there, not even root's. */
const READ_ONLY = '/proc/tabwright';

async function build(...flags: string[]) {
  const server = await serve(program([write({ test_a: 'pass one' })]));
  const spec = join(folderWith({ 'spec.md': 'Build it.' }), 'spec.md');
  const ended = await tabwright(['build', spec, '--base-url', server.url, '--json', ...flags]);
  return { ...ended, requests: server.received.length };
}

test('a place that cannot be written is found before any request', async () => {
  for (const flags of [
    ['--out', READ_ONLY],
    ['--out', folderWith(), '--save-run', `${READ_ONLY}/run.zip`],
  ])
    expect(await build(...flags)).toMatchObject({
      code: 2,
      requests: 0,
      stderr: expect.stringContaining(`Cannot write ${READ_ONLY}`),
    });
});

test('a run file that meets a full disk costs neither the files nor the result', async () => {
  const out = folderWith();
  const { code, stdout, stderr } = await build('--out', out, '--save-run', '/dev/full');
  expect([code, JSON.parse(stdout).status, filesIn(out).test_a]).toEqual([2, 'complete', 'pass one']);
  expect(stderr).toContain('Cannot write /dev/full: its disk is full.');
});

test('a run file that is named by a link goes where that leads', async () => {
  const folder = folderWith({ 'kept.zip': 'old' });
  symlinkSync('kept.zip', join(folder, 'latest.zip'));
  await build('--out', folderWith(), '--save-run', join(folder, 'latest.zip'));
  expect(filesIn(folder)).toEqual({ 'kept.zip': expect.stringMatching(/^PK/) });
});

test('a write that runs out of room leaves the file as it was', async () => {
  const files = { 'log.jsonl': '{}\n', 'a.py': 'old', 'run.zip': 'old' };
  const folder = folderWith(files);
  const script = `
    import { writeFileSync } from 'node:fs';
    import { appendWhole, writeInPieces, writeWhole } from '${import.meta.dirname}/write-file.ts';
    process.on('SIGXFSZ', () => undefined).chdir('${folder}');
    const long = 'x'.repeat(1e6);
    for (const write of [
      async () => appendWhole('log.jsonl', long),
      async () => writeWhole('a.py', (draft) => writeFileSync(draft, long)),
      () => writeInPieces('run.zip', async () => Buffer.from(long)),
    ])
      await write().catch(({ message }) => console.log(message));`;
  const limited = 'ulimit -f 400 && exec "$0" --import tsx --input-type=module -e "$1"';
  const { stdout } = await execute('sh', ['-c', limited, process.execPath, script]);
  expect(stdout.match(/(?<=^Cannot write )[\w.]+/gm)).toEqual(Object.keys(files));
  expect(filesIn(folder)).toEqual(files);
});

test('an experiment whose writer was killed in mid-line resumes', async () => {
  const [server, out] = [await serve(arithmeticModel(['Number'])), folderWith()];
  const model = { base_url: server.url, price: { input: 1, output: 1 } };
  const manifest = { tasks: ['arithmetic'], conditions: ['designed'], designers: [model], implementers: [model] };
  const bench = (more: object) => {
    const text = JSON.stringify({ ...manifest, attempts: 1, ...more });
    const folder = folderWith({ ...inFolder('arithmetic', ARITHMETIC), 'bench.yaml': text });
    return tabwright(['bench', join(folder, 'bench.yaml'), '--out', out], { runtime: nativeRuntime });
  };
  expect((await bench({ max_cost: 0.001 })).code).toBe(1);
  const logs = Object.keys(filesIn(out)).filter((path) => path.endsWith('.jsonl'));
  expect(logs).not.toEqual([]);
  for (const path of logs) appendFileSync(join(out, path), '{"type":"rep');
  writeFileSync(join(out, '.tabwright-1.part'), 'half');
  expect(await bench({})).toMatchObject({ code: 0, stdout: expect.stringContaining('100.0') });
  for (const path of logs) expect(readFileSync(join(out, path), 'utf8')).not.toContain('"rep{');
  expect(server.received).toHaveLength(5);
});

test('the file server outlives a file that cannot be read', async () => {
  const folder = folderWith({ 'index.html': 'home', 'gone.js': 'x' });
  const { url, close } = await servePage(0, folder);
  onTestFinished(close);
  rmSync(join(folder, 'gone.js'));
  await expect(fetch(`${url}gone.js`).then((response) => response.text())).rejects.toThrow();
  expect(await (await fetch(url)).text()).toBe('home');
});
