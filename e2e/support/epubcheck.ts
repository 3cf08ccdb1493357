import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { execute } from '../../test/support/execute.ts';

const EPUBCHECK = '/usr/share/java/epubcheck.jar';
/** It runs for seconds, which is too short for Java's optimising compiler to pay. */
const QUICK_START = ['-XX:TieredStopAtLevel=1', '-XX:+UseSerialGC'];

export async function expectValidEpub(path: string) {
  if (!existsSync(EPUBCHECK) && !process.env.CI) return console.warn('Install Debian’s epubcheck to check the EPUB.');
  const { code, stdout, stderr } = await execute('java', [...QUICK_START, '-jar', EPUBCHECK, '--failonwarnings', path]);
  assert.equal(code, 0, stdout + stderr);
}
