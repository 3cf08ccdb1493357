// What a scripted model writes for tasks/node/2-bookmarks.md.
import { manifest } from '../../test/support/node-projects.ts';

export const BOOKMARKS = {
  'package.json': manifest({
    scripts: { start: 'node src/server.js', test: 'node --test' },
    dependencies: { express: '^5.1.0' },
    devDependencies: { supertest: '^7.1.0' },
  }),
  'src/server.js': `import { createApp } from './app.js';

createApp().listen(process.env.PORT ?? 3000, () => console.log('Ready for bookmarks'));
`,
  'src/page.js': `const escape = (text) => text.replaceAll(/[&<>"]/g, (character) => \`&#\${character.charCodeAt(0)};\`);

export const page = (bookmarks) => \`<!doctype html><h1>Bookmarks</h1>
<form method="post" action="/bookmarks">
  <label>Title <input name="title"></label> <label>URL <input name="url"></label> <button>Add</button>
</form>
<ul>\${bookmarks.map(({ url, title }) => \`<li><a href="\${escape(url)}">\${escape(title)}</a></li>\`).join('')}</ul>\`;
`,
  'src/app.js': `import express from 'express';
import { page } from './page.js';

export function createApp() {
  const bookmarks = [];
  let lastId = 0;
  const app = express().use(express.json(), express.urlencoded());

  app.get('/', (request, response) => response.send(page(bookmarks)));
  app.get('/bookmarks', ({ query: { tag } }, response) =>
    response.json(bookmarks.filter(({ tags }) => !tag || tags.includes(tag))),
  );
  app.post('/bookmarks', (request, response) => {
    const { url, title, tags = [] } = request.body ?? {};
    if (!/^https?:\\/\\//.test(url) || !title) return response.status(400).json({ error: 'Give a title and a URL.' });
    if (bookmarks.some((other) => other.url === url)) return response.status(409).json({ error: 'Already saved.' });
    bookmarks.unshift({ id: ++lastId, url, title, tags });
    if (request.is('urlencoded')) return response.redirect(303, '/');
    response.status(201).json(bookmarks[0]);
  });
  app.delete('/bookmarks/:id', (request, response) => {
    const index = bookmarks.findIndex(({ id }) => String(id) === request.params.id);
    if (index < 0) return response.status(404).json({ error: 'No such bookmark.' });
    bookmarks.splice(index, 1);
    response.sendStatus(204);
  });
  return app;
}
`,
  'test/app.test.js': `import assert from 'node:assert/strict';
import { test } from 'node:test';
import request from 'supertest';
import { createApp } from '../src/app.js';

const DOCS = { url: 'https://example.com/docs', title: 'Docs', tags: ['work'] };

test('saves and filters', async () => {
  const app = createApp();
  await request(app).post('/bookmarks').send(DOCS).expect(201, { ...DOCS, id: 1 });
  assert.equal((await request(app).get('/bookmarks?tag=work')).body.length, 1);
  await request(app).get('/bookmarks?tag=play').expect(200, []);
});

test('refuses a bad or repeated URL', async () => {
  const app = createApp();
  await request(app).post('/bookmarks').send({ ...DOCS, url: 'ftp://example.com' }).expect(400);
  await request(app).post('/bookmarks').send(DOCS);
  await request(app).post('/bookmarks').send(DOCS).expect(409);
});

test('removes once', async () => {
  const app = createApp();
  await request(app).post('/bookmarks').send(DOCS);
  await request(app).delete('/bookmarks/1').expect(204);
  await request(app).delete('/bookmarks/1').expect(404);
});
`,
};
