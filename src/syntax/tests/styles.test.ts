// Ways in which real suites assert. None of them may be taken for a test that cannot fail.
import { expect, test } from 'vitest';
import { syntax } from '../../../test/support/syntax.ts';

const HEADS = {
  'test_a.py': 'import pytest\nfrom unittest import mock\nimport app\n\ndef test_it(client):\n',
  'a.test.js': "const test = require('node:test'), assert = require('node:assert');\nconst app = require('./app');\n",
};
const py = (...lines: string[]) => ['test_a.py', lines.map((line) => `    ${line}\n`).join('')] as const;
const js = (body: string) => ['a.test.js', `test('it', async (t) => { ${body} });`] as const;

test.each([
  py('seen = 0', 'def count():', '    nonlocal seen', '    seen += 1', 'app.run(hook=count)', 'assert seen == 1'),
  py('@app.route("/")', 'def page(values):', '    assert values == {}', 'client.get("/")'),
  py('class Hook(app.Base):', '    def before(self, data):', '        assert data == 1', 'app.run(Hook)'),
  py('with pytest.raises(Exception, match="twice"):', '    class A(app.Base): pass'),
  py('try:', '    app.run()', 'except ValueError:', '    pass', 'else:', '    raise Exception'),
  py('if app.run() != 1:', '    pytest.fail("wrong")'),
  py('with mock.patch("app.send") as send:', '    app.run()', 'send.assert_called_once_with(1)'),
  py('items = []', 'app.fill(items)', 'assert items == [1]'),
  js('let seen = 0; class Store { save() { seen++; } } app.run(new Store()); assert.equal(seen, 1);'),
  js('t.plan(1); app.on("done", () => t.assert.ok(true)); app.run();'),
  js('app.start({ onReady(value) { assert.equal(value, 1); } });'),
  js('await request(app).get("/").expect(200);'),
  js('await assert.rejects(app.run(), /wrong/);'),
  js('try { app.run(); assert.fail(); } catch (error) { assert.equal(error.code, 1); }'),
])('%s: %s', async (path, body) => {
  const [{ assertions, reachesProject }] = (await syntax.tests(path, new Map([[path, HEADS[path] + body]])))!;
  expect([assertions.some(({ strength }) => strength > 0), reachesProject]).toEqual([true, true]);
});

const VITEST_HEAD = `import { describe, expect, it, test } from 'vitest';
import { render, screen, waitFor } from '@testing-library/react';
import App, { sum } from '@/App';\n`;

test.each([
  [`test('a', async () => { render(<App />); await screen.findByText('Hi'); });`, 'a', true],
  [
    `test('a', async () => { render(<App />); await waitFor(() => expect(screen.queryByRole('alert')).not.toBeInTheDocument()); });`,
    'a',
    true,
  ],
  [`it.each([[1, 2]])('adds %i', (a, b) => expect.soft(sum(a, a)).toBe(b));`, 'adds \0', true],
  [
    `describe.each([{ n: 1 }])('of $n', ({ n }) => { it.concurrent('a', () => expect(sum(n)).toBe(1)); });`,
    'of \0::a',
    true,
  ],
  [`const own = test.extend({ n: 1 }); own('a', ({ n }) => expect(sum(n)).toBe(1));`, 'a', true],
  [`test('a', () => { render(<App />); screen.queryByText('Hi'); });`, 'a', false],
  [`test.each([1, 2])('a', (n) => { sum(n); expect(n).toBe(n); });`, 'a', false],
])('Vitest: %s', async (body, name, canFail) => {
  const [declared] = (await syntax.tests('a.test.tsx', new Map([['a.test.tsx', VITEST_HEAD + body]])))!;
  expect([declared!.name, declared!.assertions.some(({ strength }) => strength > 0)]).toEqual([name, canFail]);
});
