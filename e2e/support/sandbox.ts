import type { Page } from '@playwright/test';
import { openAutomation } from '../../src/cli/headless.ts';
import type { CheckReport } from '../../src/run/check.ts';

/** Opens the page as the command does, and gives a function that checks a project in it. */
export async function openChecker(page: Page) {
  const call = await openAutomation(page, './');
  await call('usePackageIndex', 'none');
  return (files: Record<string, string | Buffer>, seconds?: number): Promise<CheckReport> =>
    call(
      'check',
      Object.entries(files).map(([path, content]) => [path, Buffer.from(content).toString('base64')]),
      seconds,
    );
}

export const outcomes = ({ tests }: CheckReport) => Object.fromEntries(tests.map(({ id, outcome }) => [id, outcome]));

/** Grades every solution in a task's folder. */
export async function gradeAll(page: Page, files: Record<string, string>, index = 'none') {
  const call = await openAutomation(page, './');
  await call('usePackageIndex', index);
  return call(
    'gradeReferences',
    Object.entries(files).map(([path, text]) => [path, Buffer.from(text).toString('base64')]),
  );
}
