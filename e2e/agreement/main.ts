// npm run agreement -- [NAME[==VERSION] | ARCHIVE | FOLDER]...: compares `tabwright check` with pytest on CPython.
import { messageOf } from '../../src/util/message-of.ts';
import { tabwright } from '../support/command.ts';
import { serveFolders } from '../support/python-index.ts';
import { compare } from './compare.ts';
import { requirePython, testNatively } from './native.ts';

const PROJECTS = [
  'tinydb==4.9.0',
  'cachetools==8.0.5',
  'python-dotenv==1.2.5',
  'schedule==1.2.2',
  'humanize==4.17.0',
  'tenacity==9.2.1',
  'sqlparse==0.6.1',
  'itsdangerous==2.2.0',
  'django-environ==0.14.0',
];
const MAX_LISTED = 20;

interface Checked {
  errors: number;
  results: { id: string; outcome: string; message?: string }[];
}

async function checkHere(project: string, wheels: string): Promise<Checked & { lines: string[] }> {
  const index = await serveFolders([wheels]);
  const flags = [
    '--json',
    '--list-tests',
    '--domain=python',
    '--timeout=300',
    `--package-index=${index.origin}/simple`,
  ];
  const { stdout, stderr } = await tabwright(['check', project, ...flags]).finally(index.close);
  if (!stdout) throw new Error(`tabwright check gave no result.\n${stderr}`);
  return { ...(JSON.parse(stdout) as Checked), lines: stderr.split('\n').filter(Boolean) };
}

function list(lines: string[]): void {
  for (const line of lines.slice(0, MAX_LISTED)) console.log(`  ${line.trim().slice(0, 300)}`);
  if (lines.length > MAX_LISTED) console.log(`  and ${lines.length - MAX_LISTED} more`);
}

async function measure(source: string) {
  const { outcomes: native, project, wheels } = await testNatively(source);
  const { errors, results, lines } = await checkHere(project, wheels);
  const here = new Map(results.map((result) => [result.id, result]));
  const found = compare(native, Object.fromEntries(results.map(({ id, outcome }) => [id, outcome])), errors);
  // What ran here says why; what is absent here only follows from it.
  const ids = new Set([...found.falsePasses, ...found.differing.filter((id) => here.has(id)), ...found.differing]);
  list(
    [...ids].map((id) => {
      const { outcome = 'absent', message = '' } = here.get(id) ?? {};
      return `${id}: ${native[id] ?? 'absent'} natively, ${outcome} here. ${message}`;
    }),
  );
  if (!found.isMet) list(lines);
  return {
    tests: found.tests,
    'pass natively': found.passedNatively,
    differ: found.differing.length,
    // Rounded down, so that a miss never reads as the target.
    'agreement %': Math.floor(found.agreement * 1000) / 10,
    'false passes': found.falsePasses.length,
    'lint errors': errors,
    met: found.isMet,
  };
}

await requirePython();
const rows: Record<string, { met: boolean }> = {};
for (const source of process.argv.length > 2 ? process.argv.slice(2) : PROJECTS) {
  console.log(source);
  rows[source] = await measure(source).catch((error: unknown) => {
    list(messageOf(error).split('\n'));
    return { met: false };
  });
}
console.table(rows);
process.exitCode = Object.values(rows).every(({ met }) => met) ? 0 : 1;
