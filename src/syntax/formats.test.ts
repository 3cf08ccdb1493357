import fc from 'fast-check';
import { expect, test } from 'vitest';
import { syntax } from '../../test/support/syntax.ts';

const lineOfError = async (path: string, text: string) => (await syntax.errors(path, text))?.map(({ line }) => line);

const BROKEN: [string, string, number][] = [
  ['config.json', '{\n  "a": 1,\n  "b": oops\n}', 3],
  ['config.json', '{\n  "a": 1,\n}', 3],
  ['config.json', '', 1],
  ['tsconfig.json', '{\n  // fine\n  "a": [1\n}', 4],
  ['a.yml', 'a: 1\n b: 2\n', 1],
  ['a.toml', '[a]\nb = \n', 2],
  ['a.xml', '<a>\n<b>\n</a>', 3],
  ['a.css', 'a { color: red }\nb {\n', 2],
  ['static/app.js', 'let a;\nfunction ( {{{', 2],
  ['App.tsx', 'let a: number;\nexport function Broken( { return <div>', 2],
  ['src/views/Home.tsx', 'const A = () => <p style={{ a: 1 }} />;\nlet = (;', 2],
  ['a.py', 'x = 1\ndef (:\n', 2],
  ['index.html', '<p>\n<script>\nlet a;\nlet a;\n</script>', 4],
  ['index.html', '<p>\n<button onclick="go(">Go</button>', 2],
  ['templates/a.html', '<p>\n{% for x in y %}<p>{{ x.', 2],
  ['templates/a.html', '{% if a %}\n{% for b in c %}\n{% endif %}', 3],
  ['templates/a.html', '{% block a %}\n<script>\nconst a = {{ a|tojson }}, ;\n</script>{% endblock %}', 3],
  ['views/a.ejs', '<p>\n<%= a + %>', 2],
];

test.each(BROKEN)('%s holding %j has an error at its line, however it was saved', async (path, text, line) => {
  expect(await lineOfError(path, text)).toEqual([line]);
  expect(await lineOfError(path, `\uFEFF${text.replaceAll('\n', '\r\n')}`)).toEqual([line]);
});

const SOUND: [string, string][] = [
  ['tsconfig.base.json', '{\n  // fine\n  "a": [1,],\n}'],
  ['compose.yml', 'a: &x !Ref b\n---\nc: ${{ secrets.A }}\n'],
  ['src/templates/Post.tsx', 'export const Post = () => <p style={{a: 1} } />;'],
  ['templates/a.html', '<script>let {{ a }} = 1; let {{ b }} = 2;</script>'],
  ['icon.svg', '<?xml version="1.0"?>\n<svg xmlns="http://www.w3.org/2000/svg"><text>&nbsp;</text></svg>'],
  ['a.css', '@import "tailwindcss";\n@theme { --a: 1 }\na { &:hover { top: 0 } }'],
  ['static/app.js', "import a from './a.json' with { type: 'json' };\nawait a?.b;"],
  ['static/old.js', 'with (a) { b = 010; }'],
  ['src/App.js', "import React from 'react';\nexport default () => <p />;"],
  ['App.tsx', 'enum A { B }\nexport const App = <T,>(a: T) => <p>{a satisfies T}</p>;'],
  [
    'index.html',
    '<!-- <script>(</script> --><script type="text/template"><%= a %> (</script><div>{{ vue }}</div><a onclick="return false">',
  ],
  [
    'templates/a.html',
    '{% raw %}{{ {% if {% endraw %}{# {% if #}{% csrf_token %}<style>@media print{#a{top:0}}</style>',
  ],
  [
    'templates/a.html',
    '<script>const a = {{ a|tojson }}, b = "{{ b }}";{% if c %}go(){% endif %}</script><a onclick="go({{ a.id }})">',
  ],
  [
    'views/a.ejs',
    '<% items.forEach((item) => { %><%= item %><%# note %><% }) %><% if (a) { -%>\n<%- include("b") %><% } else { %><% } %>',
  ],
];

test.each(SOUND)('%s holding %j is sound', async (path, text) => {
  expect(await syntax.errors(path, text)).toEqual([]);
});

test('a format with no parser is told apart from a sound file', async () => {
  expect(await syntax.errors('schema.sql', 'create tabel')).toBeNull();
  expect(await syntax.errors('chart/templates/a.yaml', '{{- if .a }}\na: {{ .a }}\n{{- end }}\n')).toBeNull();
});

test('code that is nested too deeply is refused, and does not break the reader', async () => {
  const deep = `x = ${'['.repeat(20_000)}${']'.repeat(20_000)}`;
  expect([await syntax.outline('a.py', deep), await syntax.errors('a.js', deep)]).toEqual([null, null]);
  expect((await syntax.outline('a.py', 'def a(): return 1'))?.definitions).toHaveLength(1);
});

test('no damage to a file makes a reader throw, or name a line outside it', async () => {
  const code: [string, string][] = [
    [
      'test_a.py',
      'import pytest\nfrom a import b\n@pytest.mark.parametrize("x, y", [(1, 2)])\ndef test_a(x, y):\n    with pytest.raises(E) as e:\n        b(*x)\n    try:\n        assert x < y < 3, f"{x}"\n    except (A, B) as c:\n        pass\nclass TestB(TestB):\n    def test_c(self): self.test_c()\n',
    ],
    [
      'a.test.ts',
      "import test from 'node:test';\nconst { a = 1, ...b } = require('./a.test');\nfor (const [x] of [[1]]) test(`${x}`, async (t) => { try { assert.equal(await a(x as 1), b) } catch {} });\nconst f = () => f();\ntest('f', f);",
    ],
  ];
  const damage = fc.tuple(
    fc.constantFrom(...SOUND, ...code, ...code, ...code),
    fc.nat(300),
    fc.nat(12),
    fc.string({ unit: fc.constantFrom(...'(){}[]<>%#"\'\n:,.=*a'), maxLength: 4 }),
  );
  const property = fc.asyncProperty(damage, async ([[path, sound], at, length, more]) => {
    const text = sound.slice(0, at % sound.length) + more + sound.slice((at % sound.length) + length);
    const found = [
      await syntax.errors(path, text),
      (await syntax.outline(path, text))?.definitions,
      await syntax.tests(path, new Map([[path, text]])),
    ];
    for (const { line } of found.flatMap((each) => each ?? []))
      expect(line).toSatisfy((number: number) => number >= 1 && number <= text.split('\n').length + 1);
  });
  await fc.assert(property, { seed: 3, numRuns: 400 });
});
