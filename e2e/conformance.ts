// npm run conformance -- FOLDER: compares the sandbox with native pytest, test by test, on recorded runs.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { chromium } from '@playwright/test';
import { build, preview } from 'vite';
import { findBrowser } from '../src/cli/find-browser.ts';
import { countTests } from '../src/run/check.ts';
import type { Recording } from './recordings/recordings.ts';
import installNativePython from '../test/support/native-python.ts';
import { nativeOutcomes } from './support/native-python.ts';
import { openSandbox, outcomes } from './support/sandbox.ts';

type Files = Record<string, string>;

/** The files at each completed instruction and at the end. Equal neighbours are checked once. */
function snapshotsOf({ calls, finalFiles }: Recording, finalOnly: boolean): [string, Files][] {
  const snapshots: [string, Files][] = [];
  const files: Files = {};
  for (const { tool, arguments: given, cutOff } of finalOnly ? [] : calls) {
    if (tool === 'write_files' && !cutOff) for (const { path, content } of given.files) files[path] = content;
    if (tool === 'delete_files') for (const path of given.paths) Reflect.deleteProperty(files, path);
    if (tool === 'complete_instruction') snapshots.push([`instruction ${snapshots.length + 1}`, { ...files }]);
  }
  snapshots.push(['final', finalFiles]);
  return snapshots.filter(([, each], index) => !isDeepStrictEqual(each, snapshots[index + 1]?.[1]));
}

const [folder, flag] = process.argv.slice(2);
const names = folder ? readdirSync(folder).filter((name) => name.endsWith('.json')) : [];
if (names.length === 0) throw new Error('Give a folder of recordings: npm run conformance -- FOLDER [--final-only]');

installNativePython();
const configFile = 'e2e/page/vite.config.ts';
await build({ configFile });
const server = await preview({ configFile, preview: { port: 0 } });
const browser = await chromium.launch({ executablePath: findBrowser() ?? undefined });
const total = { recordings: names.length, snapshots: 0, tests: 0, differences: 0, wrongCounts: 0 };
try {
  const { check } = await openSandbox(await browser.newPage(), { url: server.resolvedUrls!.local[0] });
  for (const name of names) {
    const recording = JSON.parse(readFileSync(join(folder, name), 'utf8')) as Recording;
    for (const [label, files] of snapshotsOf(recording, flag === '--final-only')) {
      const [report, native] = await Promise.all([check(files), nativeOutcomes(files)]);
      const ours = outcomes(report);
      const ids = new Set([...Object.keys(ours), ...Object.keys(native)]);
      total.snapshots++;
      total.tests += ids.size;
      for (const id of [...ids].filter((each) => ours[each] !== native[each])) {
        total.differences++;
        const said = report.tests.find((test) => test.id === id)?.message ?? '';
        console.log(
          `DIFFERS ${name}, ${label}: ${id} is ${ours[id] ?? 'absent'} here and ${native[id] ?? 'absent'} natively. ${said}`,
        );
      }
      if (label !== 'final') continue;
      const isAsRecorded = isDeepStrictEqual(countTests(report), recording.nativeTests);
      if (!isAsRecorded) total.wrongCounts++;
      console.log(
        `${name}: ${JSON.stringify(countTests(report))} ${isAsRecorded ? 'as recorded' : `BUT RECORDED ${JSON.stringify(recording.nativeTests)}`}`,
      );
    }
  }
} finally {
  await browser.close();
  await server.close();
}
console.log(JSON.stringify(total));
process.exitCode = total.differences + total.wrongCounts > 0 ? 1 : 0;
