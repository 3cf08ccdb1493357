// The built-in tasks, graded by the path that grades a trial.
import { readdirSync, readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { filesIn } from '../test/support/folders.ts';
import { test } from './support/sandbox.ts';

const ROOT = 'tasks/libraries';

for (const task of readdirSync(ROOT))
  test(`${task}: each reference passes its cases, and the library’s scores 100`, async ({ sandbox }) => {
    const { graded } = await sandbox.grade(filesIn(`${ROOT}/${task}`));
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

const UNRULY = {
  'main.py': `import os, sys
while sys.argv[1] == "hang":
    pass
print("seen" if os.path.exists("mark") else "fresh")
open("mark", "w").close()
if sys.argv[1] == "flood":
    print("x" * 50_000_000)
`,
  'main.js': `const fs = require('fs');
while (process.argv[2] === 'hang');
console.log(fs.existsSync('mark') ? 'seen' : 'fresh');
fs.writeFileSync('mark', '');
if (process.argv[2] === 'flood') console.log('x'.repeat(50_000_000));
`,
};

for (const [entry, code] of Object.entries(UNRULY))
  test(`${entry}: a case that hangs or floods fails alone, and none sees another’s files`, async ({ sandbox }) => {
    const cases = ['first', 'hang', 'flood', 'last'].map((name) => ({
      name,
      args: [name],
      stdout: 'fresh',
      files_after: { mark: '' },
    }));
    const task = {
      'task.yaml': `{library_name: none, language: ${entry.endsWith('py') ? 'python' : 'javascript'}, problems: [p]}`,
      'evaluation/p/instruction.md': 'Print "fresh".',
      'evaluation/p/tests/cases.json': JSON.stringify({ entry, cases }),
      [`evaluation/p/solution/no-library/${entry}`]: code,
    };
    const { graded, limitsAsked } = await sandbox.grade(task, 4);
    expect(limitsAsked).toEqual([20]);
    expect(graded[0].grade).toMatchObject({
      passed: 2,
      failures: [{ name: 'hang', message: 'Timed out after 4 s.' }, { name: 'flood' }],
    });
  });
