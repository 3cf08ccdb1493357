import { expect, test } from 'vitest';
import { kindFromSpec, lacksFor } from './from-spec.ts';
import { kindNamed } from './index.ts';

test.each([
  ['A React app for habits.', 'web', 'web'],
  ['A to-do list with Vite, and an Express API.', 'web', 'web'],
  ['A Flask app, styled with Tailwind.', 'python', 'python'],
  ['An Express service for bookmarks.', 'node', 'node'],
  ['A command-line tool in TypeScript.', 'node', undefined],
  ['A Next.js blog with Prisma and Stripe', 'web', undefined],
  ['A pomodoro timer in HTML, CSS and JavaScript', 'web', undefined],
  ['A kanban board in TypeScript', 'web', undefined],
  ['An app where I tick off my chores.', 'web', undefined],
  ['A web-based chat service, with a web application.', 'python', undefined],
  ['A Node.js script. Do not use React.', 'node', 'node'],
  ['Users react to a post. Each node has children.', undefined, undefined],
  ['A book on bees, in twelve chapters.', 'book', undefined],
  ['An app that tracks the chapters of each book that I read.', 'web', undefined],
])('%s', (spec, kind, byName) => {
  expect([kindFromSpec(spec)?.name, kindFromSpec(spec, { byName: true })?.name]).toEqual([kind, byName]);
});

test('what cannot run here is named once, unless the spec rules it out', () => {
  const spec = 'A Next.js site on Postgres and Redis. Keep sessions in redis. No Docker.';
  expect(lacksFor(spec, kindNamed('web'))).toEqual([
    expect.stringMatching(/^The spec names Postgres and redis\./),
    expect.stringMatching(/^The spec names Next.js\./),
  ]);
  const mixed = 'A Flask API with a React frontend';
  expect(['python', 'web'].map((name) => lacksFor(mixed, kindNamed(name)).length)).toEqual([1, 0]);
  expect(lacksFor(spec, kindNamed('book'))).toEqual([]);
});
