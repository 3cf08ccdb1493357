import { parse } from 'smol-toml';
import { z } from 'zod';
import { canonicalName, withExtras, type Manifest } from './manifest.ts';
import { poetryLines, poetryTable } from './poetry.ts';

// A part that has the wrong shape counts as absent.
const table = <Shape extends z.ZodRawShape>(shape: Shape): z.ZodCatch<z.ZodOptional<z.ZodObject<Shape>>> =>
  z.object(shape).optional().catch(undefined);
const named = <Each extends z.ZodType>(each: Each): z.ZodCatch<z.ZodRecord<z.ZodString, Each>> =>
  z.record(z.string(), each).catch({});
const name = z.string().optional().catch(undefined);
const entries = z.array(z.unknown()).catch([]);
const lines = entries.transform((all) => all.filter((each) => typeof each === 'string'));
const inFiles = z
  .object({ file: z.union([z.string(), z.array(z.string())]) })
  .transform(({ file }) => [file].flat().map((path) => `-r ${path}`))
  .catch([]);
const inclusion = z.object({ 'include-group': z.string() });

const pyproject = z.object({
  project: table({ name, dependencies: lines, 'optional-dependencies': named(lines) }),
  'dependency-groups': named(entries),
  tool: table({
    poetry: table({
      name,
      dependencies: poetryTable,
      'dev-dependencies': poetryTable,
      group: named(table({ dependencies: poetryTable })),
      extras: named(lines),
    }),
    setuptools: table({ dynamic: table({ dependencies: inFiles, 'optional-dependencies': named(inFiles) }) }),
    pdm: table({ 'dev-dependencies': named(lines) }),
    uv: table({ 'dev-dependencies': lines }),
    hatch: table({ envs: named(table({ dependencies: lines, 'extra-dependencies': lines, features: lines })) }),
    tox: table({ env_run_base: table({ deps: lines, extras: lines, dependency_groups: lines }) }),
    pytest: z.unknown().optional(),
  }),
});

type Lists = [name: string, lines: string[]][];

const HATCH_GROUPS = new Map([
  ['default', 'dev'],
  ['hatch-test', 'test'],
]);

function merged(lists: Lists): Record<string, string[]> {
  const all = new Map<string, string[]>();
  for (const [key, list] of lists) all.set(key, [...(all.get(key) ?? []), ...list]);
  return Object.fromEntries(all);
}

/** The groups, and all those that they include. */
function inGroups(groups: Record<string, unknown[]>, wanted: readonly string[]): string[] {
  const byName = new Map(Object.entries(groups).map(([key, list]) => [canonicalName(key), list]));
  const [names, found] = [new Set(wanted.map(canonicalName)), [] as string[]];
  for (const group of names)
    for (const entry of byName.get(group) ?? []) {
      if (typeof entry === 'string') found.push(entry);
      else names.add(canonicalName(inclusion.safeParse(entry).data?.['include-group'] ?? group));
    }
  return found;
}

export function readPyproject(text: string): Manifest {
  const { project, 'dependency-groups': groups, tool } = pyproject.parse(parse(text));
  const [poetry, dynamic, tox] = [tool?.poetry, tool?.setuptools?.dynamic, tool?.tox?.env_run_base];
  const inPoetry = (isWanted: Parameters<typeof poetryLines>[1]): string[] =>
    poetryLines(poetry?.dependencies ?? {}, isWanted);
  const extras: Lists = [
    ...Object.entries(project?.['optional-dependencies'] ?? {}),
    ...Object.entries(dynamic?.['optional-dependencies'] ?? {}),
  ];
  for (const [key, names] of Object.entries(poetry?.extras ?? {}))
    extras.push([key, inPoetry((each) => names.map(canonicalName).includes(canonicalName(each)))]);
  const lists: Lists = [
    ...Object.entries(tool?.pdm?.['dev-dependencies'] ?? {}),
    ['dev', [...(tool?.uv?.['dev-dependencies'] ?? []), ...poetryLines(poetry?.['dev-dependencies'] ?? {})]],
  ];
  if (tox) lists.push(['tox', [...tox.deps, ...withExtras(tox.extras), ...inGroups(groups, tox.dependency_groups)]]);
  for (const key of Object.keys(groups)) lists.push([key, inGroups(groups, [key])]);
  for (const [key, group] of Object.entries(poetry?.group ?? {}))
    lists.push([key, poetryLines(group?.dependencies ?? {})]);
  for (const [key, env] of Object.entries(tool?.hatch?.envs ?? {}))
    if (env)
      lists.push([
        HATCH_GROUPS.get(key) ?? key,
        [...env.dependencies, ...env['extra-dependencies'], ...withExtras(env.features)],
      ]);
  return {
    name: project?.name ?? poetry?.name,
    main: [
      ...(project?.dependencies ?? []),
      ...(dynamic?.dependencies ?? []),
      ...inPoetry((_, isOptional) => !isOptional),
    ],
    extras: merged(extras),
    groups: merged(lists),
    pytest: JSON.stringify(tool?.pytest),
  };
}
