import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { lintError, type LintError } from '../../../run/check.ts';
import { needsOf } from '../packages.ts';
import { planTests } from '../test-plan.ts';
import { downloads, type Files } from '../testing/loading.ts';
import { Linter } from './guest/linter.ts';
import { lintInputFor } from './lint-input.ts';
import { CORRECT_PROJECTS } from './testing/projects.ts';

// One for all tests, as in the page, so that what it keeps from earlier checks is tested too.
const linter = new Linter();

async function lint(files: Record<string, string | Uint8Array>): Promise<LintError[]> {
  const project = new Map(Object.entries(files));
  const job = { files: project, needs: await needsOf(project, downloads), plan: planTests(project) };
  const errors = await linter.lint(await lintInputFor(job, downloads));
  return errors.map((error) => lintError.parse(error));
}

const found = async (files: Files) => (await lint(files)).map(({ path, line, code }) => `${path}:${line} ${code}`);
const declaring = (dependencies: object) => ({ 'package.json': JSON.stringify({ dependencies }) });
const configured = (config: object) => ({ 'tsconfig.json': JSON.stringify(config) });

type Case = [name: string, files: Files, expected: string[]];
const table = (cases: Case[]) =>
  it.each(cases)('%s', async (_name, files, expected) => expect(await found(files)).toEqual(expected));

it.each(Object.entries(CORRECT_PROJECTS))('finds nothing in %s', async (_name, files) => {
  expect(await lint(files)).toEqual([]);
});

describe('syntax', () => {
  table([
    ['in each file', { 'a.js': '\nlet a = ;', 'b.mjs': 'return' }, ['a.js:2 syntax-error', 'b.mjs:1 syntax-error']],
    ['of a module in CommonJS', { 'a.cjs': "import 'fs'" }, ['a.cjs:1 syntax-error']],
    ['in a command with no extension', { run: '#!/usr/bin/env node\n(', sh: '#!/bin/sh\n(' }, ['run:2 syntax-error']],
    ['in a script for a page', { 'public/a.js': '}' }, ['public/a.js:1 syntax-error']],
    ['that Node cannot strip', { 'a.ts': '\nexport enum A { B }' }, ['a.ts:2 unsupported-typescript']],
    [
      'hides the errors that follow from it',
      { 'a.ts': 'export const a: = 1', 'b.ts': "import { a } from './a.ts'; a.b" },
      ['a.ts:1 syntax-error'],
    ],
    ['of package.json', { 'package.json': '{\n"a": 1,\n}', 'a.js': "require('a')" }, ['package.json:3 syntax-error']],
    ['of a package.json that is no object', { 'package.json': '[]' }, ['package.json:1 syntax-error']],
    ['of a nested package.json', { 'a/package.json': '{', 'a/a.js': '' }, ['a/package.json:1 syntax-error']],
    ['of JSON that is loaded', { 'a.js': "require('./b')", 'b.json': '', 'c.json': '' }, ['b.json:1 syntax-error']],
    ['not in fixtures or output', { 'test/fixtures/a.js': '(', 'dist/a.js': '(', 'a.min.js': '(' }, []],
  ]);
});

describe('imports', () => {
  const unresolved = ['a.js:1 unresolved-import'];
  table([
    ['of a missing file', { 'a.js': "require('./b')" }, unresolved],
    ['without an extension', { 'a.js': "import './b'", 'b.js': '' }, unresolved],
    ['of a folder', { 'a.js': "import('./b')", 'b/index.js': '' }, unresolved],
    ['in the wrong case', { 'a.js': "require('./B')", 'b.js': '' }, unresolved],
    ['of JSON without its attribute', { 'a.js': "import b from './b.json'", 'b.json': '1' }, unresolved],
    ['of an unknown built-in module', { 'a.js': "import 'node:fss'" }, unresolved],
    ['of an undeclared package', { 'a.js': "require('express')" }, unresolved],
    ['of a path that a package hides', { 'a.js': "import 'zod/nope'", ...declaring({ zod: '4' }) }, unresolved],
    [
      'through createRequire',
      {
        'a.js': "import { createRequire } from 'module'; const require = createRequire(import.meta.url); require('b')",
      },
      unresolved,
    ],
    ['of a package that is not bundled', { 'a.js': "import { Pool } from 'pg/lib'", ...declaring({ pg: '8' }) }, []],
    ['that a subfolder declares', { 'a/a.js': "import 'pg'", 'a/package.json': '{"dependencies":{"pg":"8"}}' }, []],
    ['that may fail', { 'a.js': "try { require('b') } catch (e) { e } import('c').catch(() => {})" }, []],
    ['after a look at the disk', { 'a.js': "require('fs').existsSync('b.json') ? require('./b.json') : {}" }, []],
    ['through another require', { 'a.js': "(require) => require('b')" }, []],
    ['of what a build makes', { 'a.js': "require('./dist')", 'package.json': '{"scripts":{"build":"tsc"}}' }, []],
  ]);

  it('name the file that was meant', async () => {
    expect(await lint({ 'a.ts': "import { b } from './b.js'; b;", 'b.ts': 'export const b = 1' })).toEqual([
      expect.objectContaining({
        column: 19,
        message: "Cannot find module 'b.js'. Name the file with its real extension: b.ts",
      }),
    ]);
  });
});

describe('exports', () => {
  const missing = ['a.js:1 missing-export'];
  const requiring = (exporter: string) => ({ 'a.js': "const { x } = require('./b')", 'b.js': exporter });
  table([
    ['by name', { 'a.js': "import { x } from './b.js'", 'b.js': 'export const y = 1' }, missing],
    ['by default', { 'a.js': "export { default } from './b.js'", 'b.js': 'export {}' }, missing],
    ['in a cycle of stars', { 'a.js': "import { x } from './b.js'", 'b.js': "export * from './b.js'" }, missing],
    [
      'that Node cannot see',
      { 'a.js': "import { x } from './b.js'", 'b.js': 'Object.assign(exports, { x: 1 })' },
      missing,
    ],
    ['behind a package', { 'a.js': "import { x } from './b.js'", 'b.js': "export * from 'fs'" }, []],
    ['of an object literal', requiring('module.exports = { y: 1 }'), missing],
    ['of assignments', requiring('exports.y = 1; module.exports.z = 1'), missing],
    ['called on a namespace', { 'a.js': "import * as b from './b.js'; b.x(); b.y()", 'b.js': 'export let y' }, missing],
    [
      'called on what was required',
      { 'a.js': "const b = require('./b'); new b.X()", 'b.js': 'exports.y = 1' },
      missing,
    ],
    ['that are tested for', { 'a.js': "const b = require('./b'); b.x && b.x(); b.y?.()", 'b.js': '' }, []],
    ['of a variable that changes', { 'a.js': "let b = require('./b'); b = Map; b.x(); (b) => b.y()", 'b.js': '' }, []],
    ['that another file adds', { ...requiring(''), 'c.js': "require('./b').x = 1" }, []],
    ['of a spread', requiring("module.exports = { ...require('fs') }"), []],
    ['of an instance', requiring('module.exports = new Map()'), []],
    ['of a computed name', requiring("exports['x'] = 1"), []],
    [
      'that are types, once',
      { 'a.ts': "import { X } from './b.ts'; export let x: X;", 'b.ts': 'export type X = 1' },
      ['a.ts:1 missing-export'],
    ],
  ]);
});

describe('names', () => {
  const undefinedName = ['a.js:1 undefined-variable'];
  table([
    ['that nothing defines', { 'a.js': "test('a', () => {})" }, undefinedName],
    ['of CommonJS in a module', { 'a.js': 'export default __dirname' }, undefinedName],
    ['under an ordinary catch', { 'a.js': 'try { fnd() } catch (error) { console.log(error) }' }, undefinedName],
    ['beside a mocked global', { 'a.js': 'fnd()', 'b.js': "(t) => t.mock.method(globalThis, 'fetch')" }, undefinedName],
    [
      'in a server named like the script of its page',
      { 'a.js': 'fnd()', 'public/a.js': 'Chart', 'views/a.ejs': '<script src="/a.js"></script>' },
      undefinedName,
    ],
    ['in a script that a page links', { 'web/a.js': 'Chart', 'web/a.html': '<script src=a.js></script>' }, []],
    ['that another file defines', { 'a.js': 'x + y', 'b.js': 'globalThis.x = 1; y = 2' }, []],
    ['that are probed', { 'a.js': "typeof Deno === 'object' && Deno.exit(); try { Bun } catch {}" }, []],
    ['that are meant to throw', { 'a.js': "require('assert').throws(() => nope)" }, []],
    ['that a block hoists', { 'a.js': '{ function f() {} } f()' }, []],
  ]);
});

describe('types', () => {
  const { typedService } = CORRECT_PROJECTS;
  const loose = { 'a.ts': 'export const f = (x) => x' };
  const narrowing = { 'a.ts': 'export const f = (r: { ok: true } | { ok: false; why: string }) => r.ok || r.why' };
  table([
    [
      'across files',
      { 'a.ts': "import { f } from './b.ts';\nf('1')", 'b.ts': 'export const f = (x: number) => x' },
      ['a.ts:2 TS2345'],
    ],
    ['of Node', { 'a.ts': "import fs from 'node:fs'; fs.readFileAsync" }, ['a.ts:1 TS2551']],
    [
      'of bundled packages',
      {
        ...typedService,
        'src/a.ts': `import express from 'express'; import request from 'supertest'; import { draft } from './notes.ts';
          express().get('/', (req, res) => { res.status('ok') });
          request(express()).gett('/');
          draft.parse({}).body;`,
      },
      ['src/a.ts:2 TS2345', 'src/a.ts:3 TS2551', 'src/a.ts:4 TS2339'],
    ],
    [
      'imported as values',
      { 'a.ts': "import { Request } from 'express'; export let r: Request", ...declaring({ express: '5' }) },
      ['a.ts:1 TS1484'],
    ],
    [
      'beside a package without them',
      {
        'a.ts': "import pg, { type Row } from 'pg'; pg.on('a', (row) => row as Row);\nexport const n: number = '1'",
        ...declaring({ pg: '8' }),
      },
      ['a.ts:2 TS2322'],
    ],
    ['of JavaScript are not checked', { 'a.ts': "import { x } from './b.js'; x()", 'b.js': 'export const x = 1' }, []],
    ['in CommonJS', { 'a.cts': "const fs = require('fs'); module.exports = { fs }", 'b.cts': 'const fs = 1' }, []],
    ['are strict with no tsconfig.json', loose, ['a.ts:1 TS7006']],
    ['are loose by default in TypeScript 5', { ...loose, ...configured({}), ...declaring({ typescript: '^5' }) }, []],
    [
      'are strict by default in 6',
      { ...loose, ...configured({}), ...declaring({ typescript: '^6' }) },
      ['a.ts:1 TS7006'],
    ],
    [
      'are strict under a shared base',
      { ...narrowing, ...configured({ extends: '@tsconfig/node22/tsconfig.json' }) },
      [],
    ],
    [
      'follow a base in the project',
      { ...loose, ...configured({ extends: './base.json' }), 'base.json': '{"compilerOptions":{"strict":true}}' },
      ['a.ts:1 TS7006'],
    ],
    [
      'follow `include`',
      { 'a.ts': 'nope', 'src/b.ts': 'nope', ...configured({ include: ['src'] }) },
      ['src/b.ts:1 TS2304'],
    ],
    ['need a tsconfig.json that parses', { ...loose, 'tsconfig.json': '{\n"a" 1 }' }, ['tsconfig.json:2 TS1005']],
  ]);

  it('are checked again when only the file that defines them changes', async () => {
    const user = { 'a.ts': "import { x } from './b.ts'; x.length" };
    expect(await found({ ...user, 'b.ts': "export const x = ''" })).toEqual([]);
    expect(await found({ ...user, 'b.ts': 'export const x = 1' })).toEqual(['a.ts:1 TS2339']);
    expect(await found(user)).toEqual(['a.ts:1 unresolved-import']);
  });
});

it('gives the same errors however the files were saved', async () => {
  const files = {
    'package.json': '{\n"type": "module"\n}\n',
    'tsconfig.json': '{\n"compilerOptions": { "strict": true }\n}\n',
    'a.ts': "export const é: number = '😀';\nimport { c } from './b.js';\n",
    'b.js': "#!/usr/bin/env node\nimport './none.js';\nnope;\n",
    'c.ts': 'let a;\n\tenum A {}\n',
    'd.js': 'a\n  b c\n',
  };
  const clean = await lint(files);
  expect(clean.map(({ path, line, column }) => `${path}:${line}:${column}`)).toEqual([
    ...['a.ts:1:14', 'a.ts:2:10', 'b.js:2:8', 'b.js:3:1', 'c.ts:2:2', 'd.js:2:5'],
  ]);
  for (const encode of [String, (text: string) => Buffer.from(text)]) {
    const saved = Object.entries(files).map(([path, text]) => [path, encode(`\uFEFF${text.replaceAll('\n', '\r\n')}`)]);
    expect(await lint(Object.fromEntries(saved))).toEqual(clean);
  }
});

it('answers for a project with any file cut short, or with a piece missing', async () => {
  const { commonJsService, moduleTool } = CORRECT_PROJECTS;
  const fileOf = (files: Files) => fc.tuple(fc.constant(files), fc.constantFrom(...Object.entries(files)));
  const file = fc.oneof(fileOf(commonJsService), fileOf(moduleTool));
  const property = fc.asyncProperty(file, fc.nat(900), fc.nat(900), async ([files, [path, text]], start, length) => {
    const at = start % text.length;
    const broken: Files = { ...files, [path]: text.slice(0, at) + text.slice(at + length) };
    for (const error of await lint(broken))
      expect(error.line).toBeLessThanOrEqual(broken[error.path]!.split('\n').length);
  });
  await fc.assert(property, { seed: 6, numRuns: 25 });
});

describe('a project that Vite builds', () => {
  const vite = (dependencies: object, scripts = {}) => ({
    'index.html': '<script type="module" src="/src/main.tsx"></script>',
    'package.json': JSON.stringify({
      type: 'module',
      scripts,
      dependencies: { react: '19', typescript: '6', ...dependencies },
    }),
  });
  const options = { jsx: 'react-jsx', module: 'esnext', moduleResolution: 'bundler', paths: { '@/*': ['./src/*'] } };
  const typed = { ...vite({ '@types/react': '19' }), ...configured({ compilerOptions: options }) };
  const main = `import { useState } from 'react';\nimport { Mode } from '@/mode';\nexport const A = () => <p>{useState(Mode.On)[0]}</p>;`;
  const app = { 'src/main.tsx': main, 'src/mode.ts': 'export enum Mode { On }' };
  table([
    ['may have JSX, enums, aliases and no extensions', { ...typed, ...app }, []],
    [
      'is checked by each tsconfig that is referred to',
      {
        ...typed,
        ...app,
        ...configured({ files: [], references: [{ path: './tsconfig.app.json' }] }),
        'tsconfig.app.json': JSON.stringify({
          compilerOptions: { ...options, erasableSyntaxOnly: true },
          include: ['src'],
        }),
      },
      ['src/mode.ts:1 TS1294'],
    ],
    ...(
      [
        [{ baseUrl: '.' }, '6', ['tsconfig.json:1 TS5101']],
        [{ baseUrl: '.' }, '5', []],
        [{ baseUrl: '.', ignoreDeprecations: '6.0' }, '6', []],
        [{ baseUrl: '.', ignoreDeprecations: '6.0' }, '7', ['tsconfig.json:1 TS5101']],
        [{ stritc: true }, '5', ['tsconfig.json:1 TS5025']],
        [{ types: ['jest'] }, '5', ['tsconfig.json:1 TS2688']],
        [{ types: ['vite/client', 'vite-plugin-pwa/client'] }, '6', []],
      ] as const
    ).map(([more, typescript, errors]): [string, Files, string[]] => [
      `with ${JSON.stringify(more)} is judged as by TypeScript ${typescript}`,
      {
        ...app,
        ...vite({ '@types/react': '19', 'vite-plugin-pwa': '1', typescript }),
        ...configured({ compilerOptions: { ...options, ...more } }),
      },
      [...errors],
    ]),
    [
      'has the library of its target',
      {
        ...vite({}),
        ...configured({ compilerOptions: { ...options, target: 'es2023' } }),
        'src/main.tsx': `[...document.querySelectorAll('p')].toSorted();\nObject.groupBy([], String);`,
      },
      ['src/main.tsx:2 TS2550'],
    ],
    [
      'has only the types that it declares',
      {
        ...vite({}),
        ...configured({ compilerOptions: options }),
        'src/main.tsx': `import 'react';\nexport { useId } from 'react';\nprocess.cwd();`,
      },
      ['src/main.tsx:2 TS7016', 'src/main.tsx:3 TS2591'],
    ],
    [
      'has the names in its JavaScript checked',
      {
        ...vite({}),
        'src/a.jsx': `import { useNothing } from 'react';\nexport default () => <Missing a={useNothing.b.c} />;`,
      },
      ['src/a.jsx:1 TS2305', 'src/a.jsx:2 TS2304'],
    ],
    [
      'has a server that follows Node’s rules',
      {
        ...vite({}, { server: 'node server/index.js' }),
        'server/index.js': `import './app.js';`,
        'server/app.js': `import './db';`,
        'server/db.js': '',
      },
      ['server/app.js:1 unresolved-import'],
    ],
  ]);
});
