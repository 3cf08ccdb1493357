// The tests that a file declares with node:test or Vitest.
import { ANY_TEXT, type DeclaredTest, type Term } from '../../run/syntax.ts';
import { stringIn, type Code, type ParsedFile } from '../code.ts';
import { Evaluator } from './evaluator.ts';
import { changeable, local, nameOf, namesAPlatform, term, UNKNOWN } from './terms.ts';

const CALL =
  /^(?:(?:test|vitest)\.)?(test|it|describe|suite|before|beforeEach|beforeAll|after|afterEach|afterAll)(?:\.(?:only|skip|todo|fails|concurrent|sequential|shuffle)|\.(?:each|for|skipIf|runIf|extend)\(\))*$/;
/** Vitest writes a row's values in their place. */
const PLACEHOLDER = /%[sdifjoOc#$]|\$[\w.]+/g;
const EXTENSIONS = ['', '.js', '.cjs', '.mjs', '.ts', '.tsx', '.jsx', '/index.js', '/index.ts'];

interface Suite {
  names: string[];
  /** Its own, and then those of each suite around it. They may be declared after its tests. */
  hooks: Term[][];
  options: Term[];
}

interface Declaration extends Suite {
  body: Term | undefined;
  /** The arguments of each time that it is called. */
  calls: Term[][];
  line: number;
  isCertain: boolean;
}

function titleOf(title: Term | undefined): string {
  const plain = (part: Term): string => (part.kind === 'literal' ? (stringIn(part) ?? part.value) : ANY_TEXT);
  if (!title) return ANY_TEXT;
  return (title.kind === 'other' && title.value === 'text' ? title.items : [title])
    .map(plain)
    .join('')
    .replaceAll(/\\(u\{?\w+\}?|x\w\w|.)/g, ANY_TEXT);
}

function fileOf(files: ReadonlyMap<string, ParsedFile>, module: string, importer: string): ParsedFile | undefined {
  if (!module.startsWith('.')) return undefined;
  const parts = importer.split('/').slice(0, -1);
  for (const part of module.split('/'))
    if (part === '..') parts.pop();
    else if (part !== '.') parts.push(part);
  return EXTENSIONS.map((extension) => files.get(parts.join('/') + extension)).find(Boolean);
}

export function nodeTests(file: ParsedFile, files: ReadonlyMap<string, ParsedFile>): DeclaredTest[] {
  const declarations: Declaration[] = [];
  let suite: Suite | null = { names: [], hooks: [[]], options: [] };

  function declares(callee: Term, given: Term[], { line }: Code): boolean {
    const verb = CALL.exec(nameOf(callee))?.[1];
    // Within a test, a subtest is part of it.
    if (!verb || !suite) return false;
    const outer = suite;
    const body = given.findLast((each) => evaluator.own.get(each)?.kind === 'function');
    const { conditions, isConditional } = evaluator.trace;
    const table = /\.(each|for)\(\)$/.exec(nameOf(callee))?.[1];
    const names = [
      ...outer.names,
      table ? titleOf(given[0]).replaceAll(PLACEHOLDER, ANY_TEXT).replaceAll('%%', '%') : titleOf(given[0]),
    ];
    const rows = table
      ? (evaluator.rowsOf(callee.items[1] ?? UNKNOWN) ?? [changeable(term('other', 'each', callee.items.slice(1)))])
      : null;
    const calls = rows?.map((row) => (table === 'each' && row.kind === 'list' ? row.items : [row])) ?? [[local('t')]];
    const options = [...outer.options, ...conditions, ...given.filter(({ kind }) => kind === 'dict')];
    if (verb === 'test' || verb === 'it') {
      const isCertain = !isConditional || !conditions.some(({ kind }) => kind === 'local');
      declarations.push({ ...outer, names, options, body, calls, line, isCertain });
    } else if (body && verb.startsWith('before')) outer.hooks[0]?.push(body);
    else if (body && !verb.startsWith('after')) {
      suite = { names, options, hooks: [[], ...outer.hooks] };
      for (const each of rows ? calls : [[]]) evaluator.invoke(body, each);
      suite = outer;
    }
    return true;
  }

  const evaluator: Evaluator = new Evaluator({
    fileOf: (module, importer) => fileOf(files, module, importer),
    hasBlockScope: true,
    pureModule: /^(node:test|vitest|(node:)?(assert|util|timers)(\/\w+)?)$/,
    declares,
  });
  evaluator.load(file);
  suite = null;
  return declarations.map(({ names, hooks, options, body, calls, line, isCertain }) => {
    const { assertions, steps, reachesProject, isForOnePlatform } = evaluator.traced(() => {
      for (const hook of hooks.toReversed().flat()) evaluator.setUp(hook, [local('t')]);
      if (body) for (const each of calls) evaluator.invoke(body, each);
    });
    const isElsewhere = isForOnePlatform || namesAPlatform(options);
    return {
      name: names.join('::'),
      line,
      assertions,
      steps,
      reachesProject,
      isForOnePlatform: isElsewhere,
      isCertain,
    };
  });
}
