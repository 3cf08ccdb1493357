// A task's folder of tests that no model sees, as it is brought in and stored.
import { z } from 'zod';
import { kindNamed } from '../../kinds/index.ts';
import { isCode } from '../../machine/code-reader.ts';
import { isSetAside, isTestFile, type Layout } from '../../machine/layout.ts';
import { fromStored } from '../../run/binary.ts';
import { storePath } from '../../run/events.ts';
import { readJourney } from '../../run/journeys.ts';
import { pathProblem } from '../../run/paths.ts';
import type { Syntax } from '../../run/syntax.ts';
import { secretIn } from '../../secrets/index.ts';
import { isPartOfLibrary } from '../tasks/library-folder.ts';
import type { Folder } from '../tree.ts';

export const HIDDEN_LIMITS = { files: 500, bytes: 5e6 };
export const USUAL_FOLDER = 'hidden_tests';

export const hiddenTests = z.object({
  /** The tests may import each other by it. */
  folder: storePath,
  /** Paths below it, with their contents. */
  files: z.array(z.tuple([storePath, z.string()])).max(HIDDEN_LIMITS.files),
});
export type HiddenTests = z.infer<typeof hiddenTests>;

export const isJourneyFile = (path: string): boolean => path.endsWith('.journey.json');
export const holdsTests = (path: string, layout: Layout): boolean => isTestFile(path, layout) || isJourneyFile(path);

export function readHiddenTests(given: Folder, name: string): HiddenTests {
  const folder = pathProblem(name) === null ? name : USUAL_FOLDER;
  const files = [...given].filter(([path]) => isPartOfLibrary(path)).sort(([a], [b]) => (a < b ? -1 : 1));
  if (files.length === 0) throw new Error('That folder holds no tests.');
  const size = files.reduce((sum, [, content]) => sum + content.length, 0);
  if (files.length > HIDDEN_LIMITS.files || size > HIDDEN_LIMITS.bytes)
    throw new Error(`${folder} is over the limit of ${HIDDEN_LIMITS.files} files or ${HIDDEN_LIMITS.bytes / 1e6} MB.`);
  for (const [path, content] of files) {
    const secret = secretIn(path, content);
    if (secret?.isWhole)
      throw new Error(`${folder}/${path} would be saved with the benchmark, and ${secret.reason}. Take it out.`);
    const problem = pathProblem(`${folder}/${path}`);
    if (problem) throw new Error(`${folder}/${path} cannot be among the hidden tests: ${problem}.`);
  }
  return { folder, files };
}

/** Tests in another language than the task's would fail every run, after it was paid for. */
export function whyUnusable({ folder, files }: HiddenTests, task: string, domain: string): string | null {
  const kind = kindNamed(domain);
  return files.some(([path]) => holdsTests(path, kind))
    ? null
    : `${folder} holds no test file for ${task}, whose kind is ${kind.label}.`;
}

/** A typing error in a test would be held against every model. */
export async function requireParsable({ folder, files }: HiddenTests, syntax: Syntax): Promise<void> {
  for (const [path, stored] of files.filter(([each]) => (isCode(each) || isJourneyFile(each)) && !isSetAside(each))) {
    const content = fromStored(stored);
    if (typeof content !== 'string') {
      if (content.includes(0)) throw new Error(`${folder}/${path} is not UTF-8. Save it as UTF-8.`);
      continue;
    }
    const [error] = (await syntax.errors(path, content)) ?? [];
    if (error) throw new Error(`${folder}/${path}, line ${error.line}: ${error.message}`);
    const journey = isJourneyFile(path) && readJourney(content);
    if (typeof journey === 'string') throw new Error(`${folder}/${path} is no journey. ${journey}`);
  }
}
