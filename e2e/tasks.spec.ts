// The built-in tasks, graded by the path that grades a trial.
import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { openAutomation } from '../src/cli/headless.ts';
import { listFolder, readAsBase64 } from '../src/cli/read-folder.ts';

const ROOT = 'tasks/libraries';

for (const task of readdirSync(ROOT))
  test(`${task}: each reference passes its cases, and the library’s scores 100`, async ({ page, baseURL }) => {
    const call = await openAutomation(page, baseURL!);
    const graded = await call(
      'gradeReferences',
      await readAsBase64(`${ROOT}/${task}`, await listFolder(`${ROOT}/${task}`)),
    );

    expect(graded).toHaveLength(10);
    for (const { problem, library, grade, score } of graded) {
      const name = `${problem} with ${library}`;
      expect.soft(grade, name).toMatchObject({ reason: null, failures: [], passed: grade.total });
      expect.soft(grade.total, name).toBeGreaterThanOrEqual(8);
      if (library === 'no-library') {
        expect.soft(score, name).toBeLessThan(1);
        continue;
      }
      const stored = readFileSync(`${ROOT}/${task}/evaluation/${problem}/tests/static_reference.json`, 'utf8');
      expect.soft(JSON.parse(stored), name).toEqual({ library, metrics: grade.metrics });
      expect.soft(score, name).toBe(1);
    }
  });
