// Our check beside the original L2MAC's, which starts pylint and then pytest as new processes.
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { CDPSession, Page } from '@playwright/test';
import { countTests } from '../../src/run/check.ts';
import { allRecordings } from '../recordings/recordings.ts';
import { expect, test } from '../support/app.ts';
import { execute } from '../../test/support/execute.ts';
import { folderWith } from '../../test/support/folders.ts';
import { NATIVE_PYTHON } from '../../test/support/native-python.ts';
import { GREETER_FILES, SMALL_FILES } from '../../test/support/projects.ts';
import { openSandbox } from '../support/sandbox.ts';
import { program, write } from '../../test/support/script.ts';
import { median, timed } from './statistics.ts';

const ROUNDS = 7;
const CHECKS = 100;
const VISITS = 3;
/** The original has none of the plugins that our native environment has. */
const WITHOUT_PLUGINS = { PYTEST_DISABLE_PLUGIN_AUTOLOAD: '1' };
type Files = Record<string, string>;

/** The recorded projects where they are at hand, and otherwise one of our own. */
function projects(): [string, Files][] {
  if (!process.env.TABWRIGHT_RECORDINGS) return [['greeter', GREETER_FILES]];
  return ['url-shortener-1', 'microblog-4'].map((name) => [name, allRecordings().get(name)!.finalFiles]);
}

async function nativeCheck(files: Files) {
  const cwd = folderWith(files);
  const sources = Object.keys(files).filter((path) => path.endsWith('.py'));
  const imported = new Set(
    sources.flatMap((path) => [...files[path].matchAll(/^\s*(?:from|import) (\w+)/gm)].map(([, name]) => name)),
  );
  const packages = [...imported].filter((name) => !(`${name}.py` in files));
  return timed(async () => {
    await execute(
      NATIVE_PYTHON,
      ['-m', 'pylint', '--disable=all', '--enable=E', `--ignored-modules=${packages.join()}`, ...sources],
      { cwd },
    );
    expect((await execute(NATIVE_PYTHON, ['-m', 'pytest'], { cwd, env: WITHOUT_PLUGINS })).stdout).toContain('passed');
  });
}

/** Every file differs from one check to the next, so that no cache of results could help. */
const edited = (files: Files, round: number) =>
  Object.fromEntries(
    Object.entries(files).map(([path, text]) => [path, path.endsWith('.py') ? `${text}\n# ${round}\n` : text]),
  );

const untilWarm = (page: Page) => page.evaluate(() => Reflect.get(window, 'tabwright').warm());

test('a check beside the original’s', async ({ browser }) => {
  const rows = [];
  for (const [project, files] of projects()) {
    let round = 0;
    const times: Record<string, number[]> = {
      native: [],
      afterPause: [],
      backToBack: [],
      firstVisit: [],
      secondVisit: [],
      firstCheck: [],
    };
    for (const _ of Array(VISITS)) {
      const context = await browser.newContext();
      for (const visit of ['firstVisit', 'secondVisit']) {
        const page = await context.newPage();
        const { check } = await openSandbox(page);
        const ours = () =>
          timed(async () => expect(countTests(await check(edited(files, round++))).passed).toBeGreaterThan(0));
        times[visit].push(await timed(() => untilWarm(page)));
        times.firstCheck.push(await ours());
        for (const _ of Array(visit === 'secondVisit' ? ROUNDS : 0)) {
          times.backToBack.push(await ours());
          // It is also the pause.
          times.native.push(await nativeCheck(files));
          times.afterPause.push(await ours());
        }
        await page.close();
      }
      await context.close();
    }
    const native = median(times.native);
    rows.push({
      project,
      ...Object.fromEntries(
        Object.entries(times).map(([name, all]) => [name, `${median(all)} ms, ${(median(all) / native).toFixed(2)}×`]),
      ),
    });
    expect.soft(median(times.backToBack) / native, project).toBeLessThanOrEqual(0.3);
    expect.soft(median(times.afterPause) / native, project).toBeLessThanOrEqual(0.15);
  }
  console.table(rows);
});

/**
 * The memory of every renderer, the sandboxes' included, in MB. Like Chromium's task manager, it leaves out the
 * browser's own code, which all its processes share. Linux only.
 */
async function tabMemory(browser: CDPSession) {
  const { processInfo } = await browser.send('SystemInfo.getProcessInfo');
  const sizes = processInfo
    .filter(({ type }) => type === 'renderer')
    .map(({ id }) => /^RssAnon:\s+(\d+)/m.exec(readFileSync(`/proc/${id}/status`, 'utf8'))![1]);
  return Math.round(sizes.reduce((sum, size) => sum + Number(size), 0) / 1000);
}

test('memory over many checks, in a run on screen', async ({ app, browser, serve }) => {
  const [[, files]] = projects();
  const instructions = Array.from({ length: 10 }, (_, index) =>
    Array.from({ length: CHECKS / 10 }, (_, n) => write(edited(files, index * 10 + n))),
  );
  const server = await serve(program(...instructions));
  const samples: number[][] = instructions.map(() => []);
  const devtools = await browser.newBrowserCDPSession();
  await app.build(server.url, { window: 128_000 });
  while (/Running|Paused/.test((await app.status.textContent())!)) {
    samples[Math.min(9, Math.floor(server.received.length / 11))].push(await tabMemory(devtools));
    await sleep(1500);
  }
  await expect(app.status).toHaveText(/^Complete/);
  expect((await app.stored('events')).filter(({ type }) => type === 'checked').length).toBeGreaterThanOrEqual(CHECKS);
  console.log('MB for each ten checks, median:', samples.map(median).join(' '), 'peak:', Math.max(...samples.flat()));
  expect(Math.max(...samples.flat())).toBeLessThan(600);
});

test('the main thread while a long file streams', async ({ app, page, serve }) => {
  const long = Array.from(
    { length: 500 },
    (_, n) => `def step_${n}(value):\n    return value * ${n}  # "scaled"\n`,
  ).join('\n');
  const server = await serve(program([write({ 'first.py': long }), write({ ...SMALL_FILES, 'second.py': long })]), {
    paceMs: 10,
  });
  await page.addInitScript(() => {
    const tasks: number[] = [];
    let streamingSince = Infinity;
    Object.assign(window, { tasks });
    setInterval(() => {
      const isStreaming = document.querySelector('[data-testid=live-step]')?.textContent.includes('Writing');
      streamingSince = isStreaming ? Math.min(streamingSince, performance.now()) : Infinity;
    }, 10);
    new PerformanceObserver((list) => {
      for (const { startTime, duration } of list.getEntries())
        if (startTime + duration >= streamingSince) tasks.push(duration);
    }).observe({ type: 'longtask' });
  });
  await app.prepare(server.url, { window: 128_000 });
  await expect(page.getByRole('progressbar')).toBeHidden();
  await app.button('Build').click();
  await expect(app.status).toHaveText('Complete');
  const tasks = await page.evaluate(() => Reflect.get(window, 'tasks') as number[]);
  console.log('Tasks over 50 ms while streaming:', tasks);
  expect(Math.max(0, ...tasks)).toBeLessThanOrEqual(100);
});
