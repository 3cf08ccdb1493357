// CodeT's dual execution agreement (Chen et al., 2022): every sample's code meets every sample's tests.
import { testsWith } from '../../run/check.ts';
import { readProject } from '../../run/contents.ts';
import type { CodeEnvironment } from '../../machine/environment.ts';
import { isTestFile, type Layout } from '../../machine/layout.ts';
import { isTestCode } from '../../scoring/sources.ts';
import type { Tree } from '../tree.ts';

/** For each sample: the tests that it passes, times the samples that pass exactly those. */
export async function agreementScores(
  samples: Tree[],
  layout: Layout,
  seconds: number,
  { runtime, read, signal }: CodeEnvironment,
): Promise<number[]> {
  const isTest = (path: string): boolean => isTestCode(path) || isTestFile(path, layout);
  const passes: string[][] = [];
  for (const sample of samples) {
    const passed: string[] = [];
    for (const [author, other] of samples.entries()) {
      const mixed = [...sample.filter(([path]) => !isTest(path)), ...other.filter(([path]) => isTest(path))];
      const report = await runtime.check(
        await readProject(new Map(mixed), read),
        { seconds, signal },
        { lint: [], tests: null },
      );
      passed.push(...testsWith(report, 'passed').map(({ id }) => `${author} ${id}`));
    }
    passes.push(passed.sort());
  }
  const signatures = passes.map((passed) => JSON.stringify(passed));
  return passes.map((passed, index) => passed.length * signatures.filter((each) => each === signatures[index]).length);
}
