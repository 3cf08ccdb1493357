import { z } from 'zod';
import type { Confinement } from '../../run/confinement.ts';
import { LANGUAGES, metrics } from '../../scoring/metrics.ts';
import { tree } from '../tree.ts';

export const NO_LIBRARY = 'no-library';

export const language = z.enum(LANGUAGES);

export const library = z.object({
  name: z.string(),
  /** What an implementer can read. */
  files: tree,
  requirements: z.array(z.string()),
  /** Whether `files` are what is imported. Otherwise they are a copy of what the requirements install. */
  isInstalled: z.boolean(),
});
export type Library = z.infer<typeof library>;

const problem = z.object({
  /** A hash of all the rest, from when it was admitted. */
  id: z.string(),
  name: z.string(),
  instruction: z.string(),
  starter: tree,
  /** Patterns for the files that are no part of a solution. */
  exclude: z.array(z.string()),
  /** The name of its production library. */
  production: z.string().nullable(),
  /** The solution that others are measured against, and the name of the library that it uses. */
  reference: z.object({ library: z.string(), files: tree, metrics }),
  /** Requirements that every solution has, whatever its library. It is absent if there are none, since ids hash it. */
  packages: z.array(z.string()).optional(),
  tests: tree,
  grader: z.discriminatedUnion('kind', [
    z.object({ kind: z.literal('cases') }),
    z.object({ kind: z.literal('pytest'), requirements: z.array(z.string()) }),
  ]),
  /** A grader that is cut short has failed the tests that it did not reach. */
  testCount: z.int().nonnegative(),
});
export type Problem = z.infer<typeof problem>;

export const task = z.object({
  name: z.string(),
  language,
  /** The name under which a designed library is imported. */
  libraryName: z.string(),
  brief: z.string().nullable(),
  production: z.array(library),
  /** The import names of the production libraries. */
  forbidden: z.array(z.string()),
  mine: library.nullable(),
  problems: z.array(problem),
});
export type Task = z.infer<typeof task>;

export function productionOf({ production }: Task, name: string | null): Library | null {
  return production.find((each) => each.name === name) ?? null;
}

/** A library that comes with requirements may need the forbidden ones, and has only what it requires anyway. */
export function confinementFor({ forbidden }: Task, given: Library | null, problem?: Problem): Confinement {
  const { requirements = [], isInstalled = false, name = '' } = given ?? {};
  return {
    requirements: [...requirements, ...(problem?.packages ?? [])],
    library: isInstalled ? name : null,
    forbidden: requirements.length > 0 ? [] : forbidden.filter((each) => each !== name),
  };
}
