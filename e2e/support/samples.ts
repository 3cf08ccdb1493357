import { readFileSync } from 'node:fs';
import { readRunFile } from '../../src/sharing/run-file.ts';

export const fixture = (name: string, format = 1) => readFileSync(`e2e/fixtures/format-${format}/${name}`);

/** The greeter's build, as the page saved it. */
export async function sampleRun() {
  return (await readRunFile(new Blob([fixture('greeter.tabwright.zip')])))[0];
}
