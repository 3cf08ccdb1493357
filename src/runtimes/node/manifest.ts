import { z } from 'zod';
import type { ProjectFiles } from '../../run/runtime.ts';
import { textOf } from '../../util/text-of.ts';

/** What a project's package.json says. */
export interface Manifest {
  name: string | null;
  /** Patterns for folders. */
  workspaces: string[];
  scripts: Record<string, string>;
  /** Of every kind, with their ranges. */
  dependencies: Record<string, string>;
  main: string | null;
  bin: string[];
}

/** One field of the wrong type does not hide the others. */
const texts = z
  .record(z.string(), z.unknown())
  .catch({})
  .transform((record) =>
    Object.fromEntries(
      Object.entries(record).filter((entry): entry is [string, string] => typeof entry[1] === 'string'),
    ),
  );

const patterns = z.array(z.string());

const packageJson = z.object({
  name: z.string().nullable().catch(null),
  workspaces: z.union([patterns, z.object({ packages: patterns }).transform(({ packages }) => packages)]).catch([]),
  scripts: texts,
  dependencies: texts,
  devDependencies: texts,
  optionalDependencies: texts,
  peerDependencies: texts,
  main: z.string().nullable().catch(null),
  bin: z.union([z.string().transform((path) => [path]), texts.transform((paths) => Object.values(paths))]).catch([]),
});

/** Null if the file is absent, or holds no JSON object. */
export function readManifest(files: ProjectFiles): Manifest | null {
  try {
    const fields = packageJson.parse(JSON.parse(textOf(files.get('package.json') ?? '')));
    const { scripts, main, bin, peerDependencies, devDependencies, dependencies, optionalDependencies } = fields;
    return {
      name: fields.name,
      workspaces: fields.workspaces,
      scripts,
      dependencies: { ...peerDependencies, ...devDependencies, ...dependencies, ...optionalDependencies },
      main,
      bin,
    };
  } catch {
    return null;
  }
}
