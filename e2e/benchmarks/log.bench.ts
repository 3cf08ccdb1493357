// How opening, scrubbing and storage grow with the length of a run.
import { chromium } from '@playwright/test';
import { bundleOf } from '../../src/run/bundle.ts';
import { finishedRun, MODEL } from '../../test/support/harness.ts';
import { writeRunFile } from '../../src/sharing/run-file.ts';
import { App, expect, test } from '../support/app.ts';
import { folderWith } from '../../test/support/folders.ts';
import { program, view, write } from '../../test/support/script.ts';
import { median, quantile } from './statistics.ts';

const EVENTS_AN_INSTRUCTION = 50;
const OPENINGS = 5;
const SCRUBS = 100;

/** The real machine with a scripted model: 40 modules of 60 lines, rewritten in turn, and 30 tests in each check. */
async function runFileOf(events: number) {
  const tests = write({ test_all: Array.from({ length: 30 }, (_, n) => `pass test_requirement_${n}`).join('\n') });
  const change = (serial: number) => {
    const path = `app/module_${serial % 40}.py`;
    const lines = Array.from({ length: 30 }, (_, n) => `def step_${n}(value):\n    return value * ${serial * n}`);
    return [write({ [path]: lines.join('\n') }), view(path)];
  };
  const instructions = Array.from({ length: events / EVENTS_AN_INSTRUCTION }, (_, index) => [
    tests,
    ...[0, 1, 2, 3, 4, 5, 6].flatMap((n) => change(index * 7 + n)),
  ]);
  const planned = program(...instructions);
  const { journal } = await finishedRun(planned, {
    maxInstructions: null,
    maxCalls: null,
    model: { ...MODEL, window: 128_000 },
  });
  return { length: journal.events.length, file: writeRunFile(await bundleOf('Long', journal.events, journal.read)) };
}

test('a long run opens and scrubs quickly, and grows in step with its log', async ({
  launchOptions,
  baseURL,
  viewport,
}) => {
  const results = [];
  for (const size of [5000, 50_000]) {
    const { length, file } = await runFileOf(size);
    // A profile on disk: a private one keeps IndexedDB in memory.
    const context = await chromium.launchPersistentContext(folderWith(), {
      ...launchOptions,
      baseURL,
      viewport,
      serviceWorkers: 'block',
    });
    const page = await context.newPage();
    const app = new App(page);
    await app.import(file);
    const href = await page.getByRole('link', { name: 'Long' }).getAttribute('href', { timeout: 300_000 });
    const { usage } = await page.evaluate(() => navigator.storage.estimate());

    const openings = [];
    for (const _ of Array(OPENINGS)) {
      await page.goto('./#/runs');
      await page.reload();
      await expect(app.status).toBeVisible();
      openings.push(
        await page.evaluate(async (hash) => {
          const started = performance.now();
          location.hash = hash;
          while (!document.querySelector('[data-testid=step]')) await new Promise(requestAnimationFrame);
          await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
          return performance.now() - started;
        }, href!),
      );
      await expect(app.editor).toBeVisible();
    }

    // Jumps all over the run, each timed to the end of the next frame.
    const scrubs = await page
      .getByRole('slider', { name: 'Moment' })
      .evaluate(async (slider: HTMLInputElement, count) => {
        const times = [];
        for (let n = 1; n <= count; n++) {
          await new Promise((resolve) => setTimeout(resolve, 100));
          const started = performance.now();
          slider.valueAsNumber = Math.ceil(((n * 0.618) % 1) * Number(slider.max));
          slider.dispatchEvent(new Event('input', { bubbles: true }));
          await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
          times.push(performance.now() - started);
        }
        return times;
      }, SCRUBS);
    await context.close();
    const round = Math.round;
    results.push({
      events: length,
      openMs: round(median(openings)),
      scrubMs: round(median(scrubs)),
      scrub95Ms: round(quantile(scrubs, 0.95)),
      storedKb: round(usage! / 1000),
    });
  }
  console.table(results);
  const [short, long] = results;
  expect(short.events).toBeGreaterThanOrEqual(5000);
  expect(short.openMs).toBeLessThan(1000);
  expect(short.scrubMs).toBeLessThan(50);
  for (const figure of ['openMs', 'scrubMs', 'storedKb'] as const)
    expect(long[figure] / short[figure], figure).toBeLessThanOrEqual(12);
});
