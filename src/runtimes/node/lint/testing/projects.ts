// Correct projects, written as people write them. Lint must find nothing in them.

type Files = Record<string, string>;

const manifest = (fields: object): string => JSON.stringify({ scripts: { test: 'node --test' }, ...fields }, null, 2);

const commonJsService: Files = {
  'package.json': manifest({
    version: '1.0.0',
    dependencies: { express: '^4.18.2', cors: '^2.8.5', dotenv: '^16.0.0' },
    devDependencies: { supertest: '^7.0.0' },
  }),
  'bin/www': `#!/usr/bin/env node
require('dotenv/config');
require('../src/app').createApp().listen(process.env.PORT ?? 3000);
`,
  'src/app.js': `'use strict';
const path = require('path');
const express = require('express');
const { version } = require('../package.json');
const { Store, LIMIT } = require('./store');

exports.createApp = function (store = new Store()) {
  const app = express().use(require('cors')(), express.json(), express.static(path.join(__dirname, '../public')));
  app.get('/notes', async (req, res, next) => {
    try {
      res.json({ version, notes: structuredClone(store.all()).slice(0, LIMIT) });
    } catch (error) {
      next(error);
    }
  });
  return app;
};
if (require.main === module) exports.createApp().listen(3000);
`,
  'src/store/index.js': `class Store {
  static #count = 0;
  #notes = [];
  id = Store.#count++;
  all() { return this.#notes; }
}
module.exports = { Store, LIMIT: 10 };
`,
  'public/index.html': '<script src="https://example.com/chart.js"></script><script src="app.js"></script>',
  'public/app.js': `new Chart(document.querySelector('canvas'));\n`,
  'test/app.test.js': `const { describe, it } = require('node:test');
const assert = require('node:assert/strict');
const request = require('supertest');
const { createApp } = require('../src/app');

describe('notes', () => {
  it('starts empty', async () => assert.deepEqual((await request(createApp()).get('/notes')).body.notes, []));
});
`,
};

const moduleTool: Files = {
  'package.json': manifest({
    name: 'tally',
    type: 'module',
    exports: './src/index.js',
    imports: { '#lib/*': './src/*.js' },
    dependencies: { commander: '^14.0.0', zod: '^3.23.0' },
  }),
  'bin/tally.js': `#!/usr/bin/env node
import { readFile } from 'node:fs/promises';
import { Command } from 'commander';
import defaults from '../defaults.json' with { type: 'json' };
import { count } from '#lib/count';

const program = new Command().argument('<file>').action(async (file) => {
  console.log(count(await readFile(new URL(file, import.meta.url), defaults.encoding)));
});
await program.parseAsync();
`,
  'defaults.json': '{ "encoding": "utf8" }\n',
  'src/index.js': `export * from './count.js';
export { default as defaults } from '../defaults.json' with { type: 'json' };
export { split as words } from './legacy.cjs';
`,
  'src/count.js': `import { z } from 'zod';
import { split } from './legacy.cjs';

export const count = (text) => split(z.string().parse(text)).length;
`,
  'src/legacy.cjs': `exports.split = (text) => text.match(/\\p{L}+/gu) ?? [];\n`,
  'test/count.test.js': `import assert from 'node:assert/strict';
import test from 'node:test';
import { count, words } from 'tally';

test('counts', (t) => {
  t.mock.method(globalThis, 'fetch', async () => new Response('a b'));
  assert.equal(count('a b'), words('c d').length);
});
`,
};

const typedService = (express: number, zod: number): Files => ({
  'package.json': manifest({
    type: 'module',
    dependencies: { express: `^${express}`, zod: `^${zod}`, commander: '^14', cors: '^2' },
    devDependencies: { supertest: '^7', typescript: '^5.8', '@types/express': `^${express}`, '@types/node': '^22' },
  }),
  'tsconfig.json': `{
  // Node strips the types.
  "compilerOptions": { "module": "nodenext", "strict": true, "noEmit": true, "erasableSyntaxOnly": true, },
  "include": ["src", "test"]
}
`,
  'src/express.d.ts': 'declare namespace Express {\n  interface Request { user?: string }\n}\n',
  'src/notes.ts': `import { randomUUID } from 'node:crypto';
import { z } from 'zod';

export const draft = z.object({ title: z.string().min(1), tags: z.array(z.string()).default([]) });
export interface Note extends z.infer<typeof draft> { id: string }
export const create = (fields: z.infer<typeof draft>): Note => ({ id: randomUUID(), ...fields });
`,
  'src/app.ts': `import cors from 'cors';
import express, { Router, type ErrorRequestHandler, type Express, type Request, type Response } from 'express';
import { create, draft, type Note } from './notes.ts';

const onError: ErrorRequestHandler = (error, _req, res, _next) => {
  res.status(500).json({ error: String(error) });
};

export function createApp(notes = new Map<string, Note>()): Express {
  const router = Router();
  router.get('/:id', (req, res) => {
    res.json({ note: notes.get(req.params.id), user: req.user });
  });
  router.post('/', (req: Request, res: Response) => {
    const parsed = draft.safeParse(req.body);
    if (parsed.success) res.status(201).json(create(parsed.data));
    else res.status(400).json(parsed.error.issues.map(({ message }) => message));
  });
  return express().use(cors(), express.json()).use('/notes', router).use(onError);
}
`,
  'src/server.ts': `import { Command } from 'commander';
import { createApp } from './app.ts';

const { port } = new Command().option('--port <n>', 'the port', Number, 3000).parse().opts<{ port: number }>();
createApp().listen(port, () => console.log(import.meta.dirname));
`,
  'test/app.test.ts': `import assert from 'node:assert/strict';
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { test } from 'node:test';
import request from 'supertest';
import { createApp } from '../src/app.ts';

test('creates a note', async () => {
  const response = await request(createApp()).post('/notes').send({ title: 'a' }).expect(201);
  assert.deepEqual(response.body.tags, []);
});

test('refuses an empty one', async (t) => {
  const server = createApp().listen(0, '127.0.0.1');
  t.after(() => server.close());
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  const response = await fetch(\`http://127.0.0.1:\${port}/notes\`, { method: 'POST' });
  assert.equal(response.status, 400);
});
`,
});

export const CORRECT_PROJECTS = {
  commonJsService,
  moduleTool,
  typedService: typedService(5, 4),
  olderTypedService: typedService(4, 3),
};
