import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { filesIn, folderWith } from '../test/support/folders.ts';
import { complaintsOf, filesAt, subjectsIn } from '../test/support/git.ts';
import { manifest, testFile } from '../test/support/node-projects.ts';
import { call, program, together, view, write } from '../test/support/script.ts';
import { expect, test } from './support/app.ts';
import { BIN, browserWith, tabwright } from './support/command.ts';

const [KILLS, PARTS] = [20, 7];
const testOf = (part: number) => ({
  [`${part}.test.js`]: testFile(`test('${part}', () => assert.ok([${part}].length));`),
});
const parts = Array.from({ length: PARTS }, (_, part) => [
  write({ 'package.json': manifest(), [`draft/${part}.txt`]: 'Soon gone.', 'latest.txt': String(part) }),
  view('latest.txt'),
  together(write(testOf(part)), call('delete_files', { paths: [`draft/${part}.txt`] })),
  view(`${part}.test.js`),
]);
const FILES = Object.assign(
  { 'package.json': manifest(), 'latest.txt': String(PARTS - 1) },
  ...parts.map((_, part) => testOf(part)),
);

test(`a build that is killed at ${KILLS} seeded points ends with the same files, and repeats only a request in flight`, async ({
  serve,
}) => {
  test.setTimeout(600_000);
  // Most fall in the few milliseconds in which a reply is stored and its files are written.
  const point = fc.record({ requests: fc.integer({ min: 1, max: 2 }), share: fc.nat(100) });
  const points = fc.sample(point, { seed: 20, numRuns: KILLS, unbiased: true });
  let onRequest = (): void => undefined;
  const server = await serve(program(...parts), { mishap: () => void onRequest() });
  const folder = folderWith({ 'spec.md': 'Count, in Node.js.' });
  const out = join(folder, 'out');
  const starts: number[] = [];

  for (const [kill, { requests, share }] of points.entries()) {
    const first = [
      'build',
      join(folder, 'spec.md'),
      '--out',
      out,
      '--base-url',
      server.url,
      '--git',
      '--no-acceptance',
    ];
    const child = spawn(process.execPath, [BIN, ...(kill === 0 ? first : ['resume', out])], {
      env: { ...process.env, TABWRIGHT_BROWSER: browserWith(), TABWRIGHT_NPM_REGISTRY: 'none' },
      stdio: 'ignore',
    });
    const closed = once(child, 'close');
    const [nth, ms] = [server.received.length + requests, share ** 2 / 80];
    await Promise.race([
      closed,
      new Promise<void>((resolve) => (onRequest = () => void (server.received.length >= nth && resolve()))),
    ]);
    await sleep(ms);
    child.kill('SIGKILL');
    expect(await closed).toEqual([null, 'SIGKILL']);
    // A request that had left may still be on its way.
    await sleep(200);
    starts.push(server.received.length);
  }

  const { code, stderr } = await tabwright(['resume', out]);
  expect(code, stderr).toBe(0);
  const own = Object.entries(filesIn(out)).filter(([path]) => !/^(\.git|SPEC)/.test(path));
  expect([Object.fromEntries(own), complaintsOf(out)]).toEqual([FILES, '']);
  expect(filesAt(out, 'HEAD')).toMatchObject(FILES);
  expect(subjectsIn(out).slice(1)).toEqual(parts.map((_, part) => `Build part ${part + 1}`));
  const asked = server.received.map(({ asked: { turns } }) => JSON.stringify(turns));
  const repeats = asked.flatMap((each, at) => (asked.indexOf(each) < at ? at : []));
  expect(repeats.filter((at) => !starts.includes(at) || asked[at] !== asked[at - 1])).toEqual([]);

  const calm = await serve(program(...parts));
  await tabwright(['build', join(folder, 'spec.md'), '--out', join(folder, 'calm'), '--base-url', calm.url]);
  expect([...new Set(asked)]).toEqual(calm.received.map(({ asked: { turns } }) => JSON.stringify(turns)));
});
