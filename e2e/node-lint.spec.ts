import { expect } from '@playwright/test';
import type { CheckReport } from '../src/run/check.ts';
import { CORRECT_PROJECTS } from '../src/runtimes/node/lint/testing/projects.ts';
import { openSandbox, outcomes, test } from './support/sandbox.ts';

const { commonJsService, moduleTool, typedService } = CORRECT_PROJECTS;
const places = ({ lint }: CheckReport) =>
  lint.map(({ path, line, column, code }) => `${path}:${line}:${column} ${code}`);

test('lint finds faults in JavaScript that no test reaches, and fetches no compiler for it', async ({ page }) => {
  const fetched: string[] = [];
  page.on('request', (request) => fetched.push(request.url()));
  const { check } = await openSandbox(page);
  expect(places(await check(commonJsService))).toEqual([]);

  const report = await check({
    ...moduleTool,
    'src/endless.js': 'for (;;);',
    'src/names.js': "\uFEFFimport { total } from './count.js';\r\nimport './count';\r\ntotal(__dirname);\r\n",
    'src/syntax.js': 'export const a = {;',
  });
  expect(places(report)).toEqual([
    'src/names.js:1:10 missing-export',
    'src/names.js:2:8 unresolved-import',
    'src/names.js:3:7 undefined-variable',
    'src/syntax.js:1:19 syntax-error',
  ]);
  expect(outcomes(report)).toEqual({ 'test/count.test.js::counts': 'passed' });
  expect(fetched.filter((url) => /(package-express|compiler|stripper|types)-.*\.bin$/.test(url))).toEqual([
    expect.stringContaining('package-express-4'),
  ]);
});

test('a type error is reported though the tests pass, and goes when it is mended', async ({ sandbox: { check } }) => {
  const report = await check({
    ...typedService,
    'src/count.ts': "import { create } from './notes.ts';\n\ncreate({ title: 1, tags: [] });\n",
    'src/kind.ts': 'export enum Kind { Note }\n',
  });
  expect(places(report)).toEqual(['src/count.ts:3:10 TS2322', 'src/kind.ts:1:8 unsupported-typescript']);
  expect(report.lint[0]?.message).toBe("Type 'number' is not assignable to type 'string'.");
  expect(Object.values(outcomes(report))).toEqual(['passed', 'passed']);
  expect(places(await check(typedService))).toEqual([]);
});
