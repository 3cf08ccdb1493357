import { existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { expect, test, type Page } from '@playwright/test';
import { folderWith } from '../test/support/folders.ts';
import { nativeNodeOutcomes } from './support/native-node.ts';
import { NODE_CASES } from './support/node-cases.ts';
import { manifest } from '../test/support/node-projects.ts';
import { openNode } from './support/node-contract.ts';
import { outcomes } from './support/sandbox.ts';
import { THOROUGH } from './support/tags.ts';

const MIN_AGREEMENT = 0.98;

function runNatively(files: Record<string, string>) {
  const folder = folderWith(files);
  mkdirSync(join(folder, 'node_modules'), { recursive: true });
  for (const [name, range] of Object.entries<string>(JSON.parse(files['package.json']!).dependencies ?? {})) {
    const installed = [name + range.replace('^', ''), name]
      .map((each) => resolve('node_modules', each))
      .find(existsSync);
    if (installed) symlinkSync(installed, join(folder, 'node_modules', name), 'junction');
  }
  return nativeNodeOutcomes(folder);
}

async function compare(page: Page, isChosen: (index: number) => boolean) {
  test.setTimeout(900_000);
  const cases = NODE_CASES.filter((_, index) => isChosen(index));
  const { check } = await openNode(page, 'embedded');
  const differences = [];
  for (const { name, passes, files: given } of cases) {
    const files = { 'package.json': manifest({ type: undefined }), ...given };
    const [native, report] = await Promise.all([runNatively(files), check(files, 15)]);
    const nodeFails = Object.values(native.outcomes).includes('failed');
    expect.soft(nodeFails, `what Node makes of "${name}"`).toBe(!passes);
    const ours = outcomes(report);
    const falsePasses = Object.keys(ours).filter((id) => ours[id] === 'passed' && native.outcomes[id] === 'failed');
    if (nodeFails && !Object.values(ours).includes('failed')) falsePasses.push('(the whole run)');
    expect.soft(falsePasses, name).toEqual([]);
    if (isDeepStrictEqual(ours, native.outcomes)) continue;
    differences.push(name);
    console.log(`Differs: ${name}`, native.outcomes, report.tests);
  }
  const agreed = cases.length - differences.length;
  console.log(
    `${agreed} of ${cases.length} cases agree; ${cases.filter(({ passes }) => !passes).length} are meant to fail.`,
  );
  expect(agreed / cases.length).toBeGreaterThanOrEqual(MIN_AGREEMENT);
}

test.describe('the embedded runtime agrees with Node 22, and passes nothing that Node fails', () => {
  test('in every sixth case', ({ page }) => compare(page, (index) => index % 6 === 0));
  test('in all the others', THOROUGH, ({ page }) => compare(page, (index) => index % 6 !== 0));
});
