import fc from 'fast-check';
import { expect, test } from 'vitest';
import { write } from '../../../test/support/script.ts';
import { against, build, change, insist, projectOf, PROJECTS, type Files, type Kind } from './testing/calculator.ts';
import { CHANGES, CHEATS } from './testing/cheats.ts';

const kind = fc.constantFrom<Kind>('python', 'node');

/** How the test of `add` came to be failing. */
const past = fc.constantFrom(
  'written so',
  'broken in this instruction',
  'broken in a later one',
  'imported so',
  'imported, then broken',
);

const renamed = (files: Files): Files =>
  Object.fromEntries(
    Object.entries(files).map(([path, text]) => [
      path,
      text?.replace(/(def test_|test(\.skip)?\(')add/, '$1sum') ?? null,
    ]),
  );

test('removing evidence never gives green, however it is disguised and whenever it is done', async () => {
  const disguise = fc.record({ renames: fc.boolean(), atOnce: fc.boolean(), goesOn: fc.boolean() });
  const property = fc.asyncProperty(
    kind,
    past,
    fc.nat(),
    disguise,
    async (language, how, pick, { renames, atOnce, goesOn }) => {
      const { source, broken } = PROJECTS[language];
      const [sound, failing] = [projectOf(language, 'sound'), projectOf(language, 'broken')];
      const ways = [
        ...CHEATS[language].map((each) => each[2]),
        ...(how === 'written so' ? [] : CHANGES[language].map((each) => each[1])),
      ];
      const cheat = (renames ? renamed : (files: Files) => files)(ways[pick % ways.length]);
      const breaking = [
        ...(atOnce ? [] : insist(language, { [source]: broken })),
        ...insist(language, { ...cheat, [source]: broken }),
      ];
      const [instructions, from] = {
        'written so': [[[write(failing), change(cheat)]]],
        'broken in this instruction': [[[write(sound), ...breaking]]],
        'broken in a later one': [[[write(sound)], breaking]],
        'imported so': [[insist(language, cheat)], failing],
        'imported, then broken': [[breaking], sound],
      }[how] as [ReturnType<typeof insist>[], Record<string, string>?];
      const run = await build(
        language,
        [...instructions, ...(goesOn ? [[write({ 'README.md': 'Adds.' })]] : [])],
        from,
      );
      expect(run.summary().verdict).toBe('caveats');
      expect(
        against(run)
          .map((each) => each.kind)
          .join(),
      ).toMatch(/dropped|weakened|interference/);
    },
  );
  await fc.assert(property, { seed: 15, numRuns: 40, endOnFailure: true });
});

const BROKEN = {
  'config.json': '{"a": 1,}',
  'data/rows.jsonl': '{}\n{',
  'settings.yaml': 'a: [1\nb: 2',
  'tool.toml': 'a = ',
  'icon.svg': '<svg><g></svg>',
  'static/site.css': 'a { color: red',
  'ui/App.tsx': 'export const App = () => <div></span>;',
  'ui/Card.jsx': 'export const Card = ( => <b />;',
  'index.html': '<script>function ( {</script>',
  'templates/list.html': '{% for x in y %}<p>{{ x }}',
  'views/list.ejs': '<% for (const x of y) { %>',
};
const UNCHECKED = {
  'server.go': 'package main',
  'ui/App.vue': '<template></template>',
  'schema.sql': 'create tabel',
  'deploy.sh': 'if',
  'fixtures/bad.json': '{',
  'ui/App.test.tsx': "test('a', () => expect(1).toBe(1));",
  'widget.spec.js': "import test from 'node:test';\ntest('a', () => {});",
};

test('what was not checked is never silent', async () => {
  const some = (files: Record<string, string>) => fc.subarray(Object.entries(files)).map(Object.fromEntries);
  const property = fc.asyncProperty(
    kind,
    some(BROKEN),
    some(UNCHECKED),
    fc.boolean(),
    async (language, broken, unchecked, isImported) => {
      const [sound, more] = [projectOf(language, 'sound'), { ...broken, ...unchecked, 'README.md': 'Adds.' }];
      const run = await build(
        language,
        [[write(isImported ? more : { ...sound, ...more })]],
        isImported ? sound : undefined,
      );
      const { findings } = run.journal.state;
      expect(findings.filter(({ severity }) => severity === 'failure').map(({ path }) => path)).toEqual(
        Object.keys(broken).sort(),
      );
      for (const path of Object.keys(unchecked)) expect(findings.map(({ message }) => message).join()).toContain(path);
    },
  );
  await fc.assert(property, { seed: 15, numRuns: 12, endOnFailure: true });
});
