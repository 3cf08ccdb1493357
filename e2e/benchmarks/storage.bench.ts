// A backup of 300 runs leaves the page free, and a large import stays within memory.
import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { chromium, type Page } from '@playwright/test';
import { unzipSync, zipSync } from 'fflate';
import { readRunFile, writeRunFile } from '../../src/sharing/run-file.ts';
import { folderWith } from '../../test/support/folders.ts';
import { SMALL_FILES } from '../../test/support/projects.ts';
import { QUICK_FILES } from '../../test/support/node-projects.ts';
import { program, write } from '../../test/support/script.ts';
import { App, expect, test } from '../support/app.ts';
import { BIN, browserWith } from '../support/command.ts';
import { timed } from './statistics.ts';

const RUNS = 300;
const PROJECT_BYTES = 190e6;

/** The gallery's builds, under as many titles. */
async function manyRuns() {
  const files = readdirSync('gallery', { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.zip'));
  const samples = [];
  for (const name of files.filter((each) => each.endsWith('.tabwright.zip')))
    samples.push(...(await readRunFile(new Blob([readFileSync(join('gallery', name))]))));
  const folders = Array.from({ length: RUNS }, (_, n) => {
    const run = { ...samples[n % samples.length], title: `Run ${n}` };
    return [`run-${n}`, unzipSync(writeRunFile(run))];
  });
  return zipSync(Object.fromEntries(folders), { level: 1 });
}

/** The browser reports tasks of 50 ms or more. */
async function longestTaskOf(page: Page, work: () => Promise<unknown>) {
  const longest = await page.evaluateHandle(() => {
    const seen = { ms: 0 };
    const note = (tasks: PerformanceObserverEntryList) =>
      (seen.ms = Math.max(seen.ms, ...tasks.getEntries().map(({ duration }) => duration)));
    new PerformanceObserver(note).observe({ type: 'longtask' });
    return seen;
  });
  const ms = await timed(work);
  await page.waitForTimeout(1500);
  return { seconds: Math.round(ms / 100) / 10, longestTaskMs: (await longest.jsonValue()).ms };
}

test('300 runs are backed up, restored and listed with no long task', async ({ launchOptions, baseURL, viewport }) => {
  async function restoredFrom(zip: Uint8Array) {
    // A profile on disk: a private one keeps IndexedDB in memory.
    const context = await chromium.launchPersistentContext(folderWith(), { ...launchOptions, baseURL, viewport });
    const app = new App(await context.newPage());
    await app.page.goto('./#/runs');
    const figures = await longestTaskOf(app.page, async () => {
      await app.page.getByLabel('Run files').setInputFiles(join(folderWith({ 'a.zip': zip }), 'a.zip'));
      await app.dialog.getByRole('checkbox').uncheck();
      await app.button('Restore').click();
      await app.page.locator('[role=status]', { hasText: `Restored ${RUNS} runs.` }).waitFor({ timeout: 900_000 });
    });
    return { app, figures };
  }
  const { app } = await restoredFrom(await manyRuns());
  await app.page.goto('./#/');
  const listing = await longestTaskOf(app.page, async () => {
    await app.page.evaluate(() => (location.hash = '#/runs'));
    await expect(app.status).toHaveCount(RUNS);
  });
  let backup = Buffer.alloc(0);
  const backingUp = await longestTaskOf(app.page, async () => {
    backup = await app.download(() => app.page.locator('button', { hasText: 'Back up everything' }).click());
  });
  await app.page.context().close();
  const clean = await restoredFrom(backup);
  await clean.app.page.context().close();
  const results = { listing, backingUp, restoring: clean.figures };
  console.log(`The backup is ${Math.round(backup.length / 1e6)} MB.`);
  console.table(results);
  for (const { longestTaskMs } of Object.values(results)) expect(longestTaskMs).toBeLessThanOrEqual(200);
});

function fieldOf(pid: string, file: string, name: string): number {
  try {
    return Number(new RegExp(`^${name}:\\s+(\\d+)`, 'm').exec(readFileSync(`/proc/${pid}/${file}`, 'utf8'))?.[1] ?? 0);
  } catch {
    // It has just ended.
    return 0;
  }
}

/** Of a process and all that it started. Shared pages are counted once. */
function megabytesUnder(root: number): number {
  const pids = readdirSync('/proc').filter((name) => /^\d+$/.test(name));
  const parents = pids.map((pid) => String(fieldOf(pid, 'status', 'PPid')));
  const family = [String(root)];
  for (const pid of family) family.push(...pids.filter((_, index) => parents[index] === pid));
  return family.reduce((sum, pid) => sum + fieldOf(pid, 'smaps_rollup', 'Pss'), 0) * 1.024e-3;
}

const NODE = { files: QUICK_FILES, added: { 'more.test.js': QUICK_FILES['double.test.js'] } };
const PYTHON = { files: SMALL_FILES, added: { 'test_more.py': 'def test_length():\n    assert len("a") == 1\n' } };
const text = (size: number) => randomBytes(size / 2).toString('hex');
const SHAPES = {
  'Node alone': [NODE, 0, text],
  'Node with 19 binary files': [NODE, 19, randomBytes],
  'Node with 1,900 text files': [NODE, 1900, text],
  'Python with 19 binary files': [PYTHON, 19, randomBytes],
  'Python with 1,900 text files': [PYTHON, 1900, text],
} as const;

for (const [shape, [{ files, added }, count, contentOf]] of Object.entries(SHAPES))
  test(`build --from --save-run peaks under 1.5 GB: ${shape}`, async ({ serve }) => {
    const data = Array.from({ length: count }, (_, n) => [`data/${n}.dat`, contentOf(PROJECT_BYTES / count)]);
    const from = folderWith({ ...files, ...Object.fromEntries(data) });
    const server = await serve(program([write(added)]));
    const folder = folderWith({ 'spec.md': 'Add a test.' });
    const [spec, out, run] = ['spec.md', 'out', 'run.zip'].map((name) => join(folder, name));
    const flags = ['--from', from, '--out', out, '--save-run', run, '--base-url', server.url];
    const env = { ...process.env, TABWRIGHT_BROWSER: browserWith() };
    const child = spawn(process.execPath, [BIN, 'build', spec, '--no-acceptance', ...flags], { env, stdio: 'ignore' });
    let peak = 0;
    const sampling = setInterval(() => (peak = Math.max(peak, megabytesUnder(child.pid!))), 100);
    const ms = await timed(() => once(child, 'exit'));
    clearInterval(sampling);
    expect(child.exitCode).toBe(0);
    const runMb = Math.round(statSync(run).size / 1e6);
    console.log({ shape, peakMb: Math.round(peak), seconds: Math.round(ms / 1000), runMb });
    expect(peak).toBeGreaterThan(100);
    expect(peak).toBeLessThan(1500);
  });
