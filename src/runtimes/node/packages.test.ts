import { describe, expect, it } from 'vitest';
import manifest from '../../../package.json' with { type: 'json' };
import { readManifest } from './manifest.ts';
import { unsupportedUses } from './modules/unsupported.ts';
import { needsOf } from './packages.ts';
import type { NpmRegistry, Wanted } from './registry/npm-registry.ts';
import { downloads, logOf } from './testing/loading.ts';

const declaring = (dependencies: object) => ({ 'package.json': JSON.stringify({ dependencies }) });
const needs = (files: Record<string, string>) => needsOf(new Map(Object.entries(files)), downloads);

describe('readManifest', () => {
  const read = (text: string) => readManifest(new Map([['package.json', text]]));

  it('merges every kind of dependency, and drops what has the wrong type', () => {
    const fields = { dependencies: { a: '1', b: 2 }, devDependencies: { c: '3' }, scripts: [], main: 1, bin: 'cli.js' };
    expect(read(`\uFEFF${JSON.stringify(fields)}`)).toEqual({
      name: null,
      workspaces: [],
      scripts: {},
      dependencies: { a: '1', c: '3' },
      main: null,
      bin: ['cli.js'],
    });
    expect(read('{"bin":{"x":"x.js"}}')?.bin).toEqual(['x.js']);
    expect(read('{}')).toEqual({ name: null, workspaces: [], scripts: {}, dependencies: {}, main: null, bin: [] });
  });

  it.each(['', '{,}', '[]', 'null'])('gives null for %j', (text) => expect(read(text)).toBeNull());
});

describe('needsOf', () => {
  it('asks the registry about a tool only in a version that we do not know', async () => {
    const asked: object[] = [];
    const install = ({ unused }: Wanted) => (
      asked.push(unused),
      { packages: [], names: [], failures: [], withScripts: [] }
    );
    const registry = { isOn: true, install } as unknown as NpmRegistry;
    const { vite, typescript, vitest } = manifest.devDependencies;
    for (const wanted of [
      { vite, typescript, vitest, '@types/node': '^22' },
      { vite: '^99', typescript },
    ])
      await needsOf(new Map(Object.entries(declaring(wanted))), downloads, { registry });
    expect(asked).toEqual([{ vite: '^99' }]);
  });

  it.each([
    ['^4.18.2', 'express4', 0],
    ['4.17.1', 'express4', 1],
    ['^5', 'express', 0],
    ['latest', 'express', 0],
    ['^3', 'express', 1],
    ['no range', 'express', 1],
  ])('answers express %s with %s', async (range, folder, caveats) => {
    const { supplies, findings } = await needs(declaring({ express: range }));
    expect(supplies.declared).toEqual({ express: `/packages/node_modules/${folder}` });
    expect(findings).toHaveLength(caveats);
  });

  it('names the packages that are not bundled, but not tooling', async () => {
    const { findings } = await needs(declaring({ pg: '8', zod: 'file:../zod', typescript: '5', '@types/pg': '8' }));
    expect(findings.map(({ subject }) => subject)).toEqual(['pg', 'zod']);
  });

  it('fetches the stripper only for TypeScript', async () => {
    expect((await needs({ 'a.js': '' })).supplies.stripper).toBeNull();
    expect((await needs({ 'a.mts': '' })).supplies.stripper).toBeInstanceOf(Blob);
  });
});

describe('the bundled packages', () => {
  it.each(['4', '5'])('serve a request with express %s', async (express) => {
    const main = `import express, { json } from 'express'; import request from 'supertest'; import cors from 'cors';
      import parser from 'body-parser';
      const app = express().use(cors(), json(), parser.text()).post('/', (req, res) => res.json(req.body));
      const { body, headers } = await request(app).post('/').send({ a: 1 });
      log(body.a, headers['access-control-allow-origin'], 'del' in app);`;
    const manifest = declaring({ express, supertest: '*', cors: '*', 'body-parser': '*' });
    expect(await logOf({ 'main.mjs': main, ...manifest })).toEqual([`1 * ${express === '4'}`]);
  });

  it.each(['3', '4'])('include zod %s and commander, for import and for require', async (zod) => {
    const use = `log(z.string().safeParse(1).success, 'email' in z, new Command().option('-x').parse(['-x'], { from: 'user' }).opts().x);`;
    const files = {
      'main.mjs': `import { z } from 'zod'; import { Command } from 'commander'; import './old.cjs'; ${use}`,
      'old.cjs': `const { z } = require('zod'); const { Command } = require('commander'); ${use}`,
      ...declaring({ zod, commander: '*' }),
    };
    expect(await logOf(files)).toEqual(Array(2).fill(`false ${zod === '4'} true`));
  });

  it('must be declared', async () => {
    const main = `try { require('zod') } catch (error) { log(error.code, /declare it/.test(error.message)) }`;
    expect(await logOf({ 'main.js': main, ...declaring({ express: '5' }) })).toEqual(['MODULE_NOT_FOUND true']);
  });

  it('leave a record when a missing one is caught', async () => {
    const main = `try { require('pg') } catch (error) { log(error.code) }`;
    expect(await logOf({ 'main.js': main, ...declaring({ pg: '8' }) })).toEqual(['ERR_TABWRIGHT_UNSUPPORTED']);
    expect(unsupportedUses.at(-1)?.message).toContain('pg');
  });
});
