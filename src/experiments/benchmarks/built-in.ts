import { EXAMPLES } from '../../kinds/examples.ts';
import { isCode } from '../../kinds/index.ts';
import { filesBelow } from '../../run/paths.ts';
import { cleanSpec } from '../../run/spec.ts';
import { readHiddenTests, USUAL_FOLDER } from './hidden-folder.ts';
import type { SpecTask } from './plan.ts';
import { taskNameOf } from './task-names.ts';

/** The paper's six kinds of system, which come first. */
const PAPERS = 'system-design';

const FILES = import.meta.glob<string>('/tasks/benchmarks/*/{spec.md,task.json,hidden_tests/**}', {
  query: '?raw',
  import: 'default',
  eager: true,
});

const withHiddenTests = Object.keys(FILES).flatMap((path): SpecTask[] => {
  const [, name] = /^\/tasks\/benchmarks\/([^/]+)\/task\.json$/.exec(path) ?? [];
  if (name === undefined) return [];
  const own = filesBelow(Object.entries(FILES), `/tasks/benchmarks/${name}`);
  const { domain } = JSON.parse(own.get('task.json') ?? '') as Pick<SpecTask, 'domain'>;
  const hiddenTests = readHiddenTests(filesBelow(own, USUAL_FOLDER), USUAL_FOLDER);
  return [{ name, spec: cleanSpec(own.get('spec.md') ?? ''), domain, hiddenTests }];
});

const examples: SpecTask[] = EXAMPLES.filter(({ kind }) => isCode(kind))
  .sort((a, b) => Number(b.folder === PAPERS) - Number(a.folder === PAPERS))
  .flatMap(({ kind, specs }) =>
    specs.map(({ path, text }) => ({ name: taskNameOf(path), spec: cleanSpec(text), domain: kind.name })),
  );

export const BUILT_IN_SPECS = [...examples, ...withHiddenTests];
