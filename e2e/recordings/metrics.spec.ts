import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test } from '@playwright/test';
import { folderWith } from '../../test/support/folders.ts';
import { tabwright } from '../support/command.ts';

test('the metrics equal those of another implementation', async () => {
  const cases: { files: Record<string, string>; metrics: object }[] = JSON.parse(
    readFileSync(resolve(process.env.TABWRIGHT_RECORDINGS!, 'data/metric-cases.json'), 'utf8'),
  );
  const expected = cases.map(({ files, metrics }) => ({ path: folderWith(files), metrics }));
  const { stdout } = await tabwright(['measure', '--json', ...expected.map(({ path }) => path)]);
  expect(
    stdout
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toEqual(expected);
});
