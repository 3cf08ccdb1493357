import fc from 'fast-check';
import { expect, it } from 'vitest';
import { loaderFor, type Files } from '../testing/loading.ts';
import { askRealNode } from '../testing/real-node.ts';
import { pathOf, urlOf } from './paths.ts';

const SCRIPTS = ['a', 'a.js', 'a.cjs', 'b.js', 'b/index.js', 'b/c.js', 'b/c d.js', 'index.js'];
const TARGETS = ['./a.js', './b.js', './b', './b/c.js', './b/c%20d.js', './b/*.js', './*', '../a.js', 'a.js', null];

const { target } = fc.letrec<{ target: unknown }>((tie) => ({
  target: fc.oneof(
    { maxDepth: 2 },
    fc.constantFrom(...TARGETS),
    fc.array(tie('target'), { maxLength: 2 }),
    fc.dictionary(fc.constantFrom('import', 'require', 'node', 'browser', 'default'), tie('target'), { maxKeys: 3 }),
  ),
}));
const mapOf = (...keys: string[]) => fc.dictionary(fc.constantFrom(...keys), target, { minKeys: 2 });

const manifest = fc.record(
  {
    name: fc.constant('own'),
    main: fc.constantFrom('a', './a.cjs', 'b', 'none', ''),
    exports: fc.oneof(target, mapOf('.', './b', './*', './b/*', './b/*.js')),
    imports: mapOf('#a', '#b/*', '#*'),
  },
  { requiredKeys: ['name'] },
);

const packageAt = (folder: string) =>
  fc.tuple(manifest, fc.subarray(SCRIPTS, { minLength: 5 })).map(([fields, scripts]) => ({
    [`${folder}package.json`]: JSON.stringify(fields),
    ...Object.fromEntries(scripts.map((path) => [folder + path, 'module.exports = __filename'])),
  }));

const project = fc.tuple(packageAt(''), packageAt('node_modules/dep/'), packageAt('sub/'));

const SPECIFIERS = [
  ...['./a', './a.js', './b', './b/', './b/c d', './b/c%20d.js', './b/../a.js', '.', './sub', './sub/', './a.js?x'],
  ...['#a', '#b/c', '#b/c.js', '#a.js', '#none', 'own', 'own/b', 'own/b/c', 'own/a.js', 'none', '@none/none'],
  ...['dep', 'dep/a', 'dep/a.js', 'dep/b', 'dep/b/c', 'dep/b/c.js', 'dep/b/../a.js', 'dep/b/c%2Fd'],
];

const PROBE = `module.exports = async (specifiers) => {
  const found = {};
  for (const specifier of specifiers) {
    try { found['require ' + specifier] = require(specifier) } catch (error) { found['require ' + specifier] = error.code }
    found['import ' + specifier] = await import(specifier).then((module) => module.default, (error) => error.code);
  }
  return found;
}`;

it('finds the file that real Node finds, or fails with its code', async () => {
  const projects: Files[] = fc
    .sample(project, { seed: 6, numRuns: 60 })
    .map((parts) => Object.assign({ 'probe.cjs': PROBE }, ...parts));
  const files = Object.fromEntries(
    projects.flatMap((own, index) => Object.entries(own).map(([path, text]) => [`${index}/${path}`, text])),
  );
  const expected = askRealNode<object[]>(
    files,
    `const answers = [];
    for (let index = 0; index < ${projects.length}; index++)
      answers.push(await (await import('./' + index + '/probe.cjs')).default(${JSON.stringify(SPECIFIERS)}));
    console.log(JSON.stringify(answers));`,
  );
  const require = (await loaderFor(files)).createRequire('/project/');
  for (const [index, own] of projects.entries()) {
    const probe = require(`./${index}/probe.cjs`) as (specifiers: string[]) => Promise<object>;
    expect(await probe(SPECIFIERS), own['package.json']! + own['node_modules/dep/package.json']).toEqual(
      expected[index],
    );
  }
});

it('turns any path into a URL and back', () => {
  const name = fc.string({ unit: 'binary', minLength: 1 }).filter((text) => !/\/|^\.\.?$/.test(text));
  const property = fc.property(
    fc.array(fc.oneof(name, fc.constantFrom('%2e', 'a#b?c', 'a\\b ')), { minLength: 1 }),
    (names) => {
      const path = `/${names.join('/')}`;
      expect(pathOf(new URL(urlOf(path)))).toBe(path);
    },
  );
  fc.assert(property, { seed: 6 });
});
