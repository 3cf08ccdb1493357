// Poetry's own notation for a requirement, put into pip's.
import { z } from 'zod';

const detailed = z.object({
  version: z.string().default('*'),
  extras: z.array(z.string()).default([]),
  optional: z.boolean().default(false),
  markers: z.string().optional(),
  python: z.string().optional(),
  platform: z.string().optional(),
  git: z.string().optional(),
  path: z.string().optional(),
  url: z.string().optional(),
});
const constraint = z.union([z.string().transform((version) => detailed.parse({ version })), detailed]);
export const poetryTable = z
  .record(z.string(), z.union([constraint.transform((one) => [one]), z.array(constraint)]).catch([]))
  .catch({});

/** `^1.2` allows all below 2, and `~1.2` all below 1.3. */
function boundsOf(operator: string, version: string): [operator: string, version: string][] {
  if (operator !== '^' && operator !== '~') return [[operator.replace(/^=?$/, '=='), version]];
  const parts = (/^[\d.]*\d/.exec(version)?.[0] ?? '0').split('.').map(Number);
  const significant = operator === '~' ? 1 : parts.findIndex((part) => part > 0);
  const raised = significant < 0 ? parts.length - 1 : Math.min(significant, parts.length - 1);
  return [
    ['>=', version],
    ['<', [...parts.slice(0, raised), (parts[raised] ?? 0) + 1].join('.')],
  ];
}

/** The bounds of each alternative. */
function rangesOf(range: string): [string, string][][] {
  return range
    .split(/\|+/)
    .map((each) =>
      [...each.matchAll(/([\^~<>=!]*)\s*v?(\d[\w.*+!-]*)/g)].flatMap(([, operator = '', version = '']) =>
        boundsOf(operator, version),
      ),
    );
}

function pythonMarker(range: string): string {
  const clause = ([operator, version]: [string, string]): string =>
    `python_${version.split('.').length > 2 ? 'full_' : ''}version ${operator} "${version}"`;
  return rangesOf(range)
    .map((bounds) => bounds.map(clause).join(' and '))
    .join(' or ');
}

function lineOf(name: string, given: z.infer<typeof detailed>): string {
  const { version, extras, markers, python, platform, git, path, url } = given;
  const source = git ?? path ?? url;
  if (source !== undefined) return `${name} @ ${source}`;
  // pip has no "or". The last alternative is by custom the newest.
  const bounds = rangesOf(version).at(-1) ?? [];
  const conditions = [markers, python && pythonMarker(python), platform && `sys_platform == "${platform}"`];
  const marker = conditions.flatMap((each) => (each ? `(${each})` : [])).join(' and ');
  const wanted = extras.length > 0 ? `[${extras.join()}]` : '';
  return `${name}${wanted}${bounds.map((bound) => bound.join('')).join()}${marker && `; ${marker}`}`;
}

export function poetryLines(
  table: z.infer<typeof poetryTable>,
  isWanted: (name: string, isOptional: boolean) => boolean = () => true,
): string[] {
  return Object.entries(table).flatMap(([name, choices]) =>
    choices.filter(({ optional }) => name !== 'python' && isWanted(name, optional)).map((each) => lineOf(name, each)),
  );
}
