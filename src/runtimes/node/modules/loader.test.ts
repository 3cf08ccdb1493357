import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { loaderFor, logOf, type Files } from '../testing/loading.ts';
import { askRealNode } from '../testing/real-node.ts';

/** Each program is entered at 0.mjs, and must log the same, and end with the same kind of error, as on real Node. */
async function expectAsRealNode(programs: Files[]): Promise<void> {
  const files = programs.flatMap((own, index) => Object.entries(own).map(([path, text]) => [`${index}/${path}`, text]));
  const expected = askRealNode<string[][]>(
    Object.fromEntries(files),
    `const logs = [];
    globalThis.log = (...values) => logs.at(-1).push(values.map(String).join(' '));
    for (let index = 0; index < ${programs.length}; index++) {
      logs.push([]);
      await import('./' + index + '/0.mjs').catch((error) => log('!', error.code ?? error.name));
      await new Promise(setImmediate);
    }
    console.log(JSON.stringify(logs));`,
  );
  for (const [index, program] of programs.entries())
    expect(await logOf(program, '0.mjs'), JSON.stringify(program, null, 1)).toEqual(expected[index]);
}

const SIZE = 5;
const other = fc.nat(SIZE - 1).map((index) => `'./${index}.mjs'`);
const graphOf = (module: fc.Arbitrary<string>) =>
  fc
    .array(module, { minLength: SIZE, maxLength: SIZE })
    .map((texts) =>
      Object.fromEntries(texts.map((text, index) => [`${index}.mjs`, text.replaceAll('ID', `${index}`)])),
    );

describe('as on real Node', () => {
  it('modules run in order, through cycles and top-level await', async () => {
    const module = fc
      .tuple(fc.array(other, { minLength: 1, maxLength: 3 }), fc.constantFrom('', '', 'await 0;', 'await 0; await 0;'))
      .map(
        ([imports, pause]) =>
          `${imports.map((from) => `import ${from};`).join('')} log('in', ID); ${pause} log('out', ID);`,
      );
    await expectAsRealNode(fc.sample(graphOf(module), { seed: 6, numRuns: 150 }));
  });

  it('names are exported, shadowed or ambiguous through stars', async () => {
    const name = fc.constantFrom('a', 'b', 'c', 'default');
    const module = fc
      .tuple(fc.uniqueArray(name, { maxLength: 2 }), fc.array(other, { maxLength: 2 }))
      .map(([own, stars]) =>
        [
          `var id = ID; export { ${own.map((exported) => `id as ${exported}`).join()} };`,
          ...stars.map((from) => `export * from ${from};`),
          `import * as self from './ID.mjs'; log(ID, JSON.stringify(self), Object.keys(self));`,
        ].join('\n'),
      );
    await expectAsRealNode(fc.sample(graphOf(module), { seed: 6, numRuns: 150 }));
  });

  it('an import means the same wherever it is used, with or without semicolons', async () => {
    const statement = fc.constantFrom(
      'bump()',
      'bump`tag`',
      'bump?.()',
      'log(n, typeof n, `${n}`)',
      'log(JSON.stringify({ n, [n]: 1, bump: n }))',
      'log(((n) => n)(7), (({ m = n }) => m)({}))',
      '{ let n = 9; log(n) }',
      'log(new class { n = n; static n = bump() }().n)',
      'log(new Box().n, Box.name, { n: 5 }.n)',
      'n: for (;;) break n',
      'try { n = 1 } catch (error) { log(error.name) }',
      'try { ({ n = 1 } = {}) } catch (error) { log(error.name) }',
      "log('import.meta', /import(n)/, typeof import.meta.url, this)",
      "log((await import('./1.mjs')).n)",
      "import './1.mjs'",
      'export {}',
      'var $imports = 3, $module = 4',
    );
    const program = fc
      .tuple(fc.array(statement, { minLength: 4 }), fc.constantFrom('\n', '\r\n', ';\n'))
      .map(([statements, end]) => ({
        '0.mjs': ["import Box, { n, bump } from './1.mjs'", ...statements].join(end),
        '1.mjs': 'export let n = 0; export function bump() { log(this, ++n) } export default class { n = n }',
      }));
    await expectAsRealNode(fc.sample(program, { seed: 6, numRuns: 60 }));
  });
});

it('keeps the line of an error, however the file was saved and named', async () => {
  const piece = fc.constantFrom("import {\n} from\n'node:os'", 'export\n{}', 'import\n.meta', '/*\n*/', '');
  const saving = fc.record({
    pieces: fc.array(piece),
    path: fc.constantFrom('a.js', 'a.mjs', 'a.ts', "src/it's (é) 100%.js"),
    start: fc.constantFrom('', '\uFEFF', '#!/usr/bin/env node\n'),
    end: fc.constantFrom('\n', '\r\n'),
  });
  const property = fc.asyncProperty(saving, async ({ pieces, path, start, end }) => {
    const text = `${start}${pieces.join(';\n')};\nthrow new Error()`;
    const loader = await loaderFor({ [path]: text.replaceAll('\n', end) });
    const error = await loader.runMain(path).catch((thrown: unknown) => thrown);
    expect(loader.positionOf(error)).toEqual({ path, line: text.split('\n').length });
  });
  await fc.assert(property, { seed: 6, numRuns: 20 });
});
