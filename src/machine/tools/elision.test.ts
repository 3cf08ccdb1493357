import { describe, expect, test } from 'vitest';
import { finishedRun } from '../../../test/support/harness.ts';
import { edit, program, write } from '../../../test/support/script.ts';
import { findElision } from './elision.ts';

describe('elision', () => {
  const OLD =
    'import os\n\ndef load(path):\n    with open(path) as file:\n        return file.read()\n\ndef save(path):\n    return os.sync()\n';
  const ADDED = '\ndef wipe():\n    return None\n';

  test.each([
    '# ... rest of the code remains the same ...',
    '# Existing code...',
    '# ... existing functions ...',
    '# (previous tests unchanged)',
    '#...',
    '# Other methods go here',
    '# load and save omitted for brevity',
    '# The rest of the file',
    '// ... existing code ...',
    '/* other routes stay the same */',
    '<!-- rest of the template -->',
    '"""Existing code here"""',
  ])('%s in place of code is caught', (comment) => {
    expect(findElision(OLD, `import os\n\n${comment}\n${ADDED}`)).toBe(comment);
    expect(findElision(OLD, `${comment}\n${OLD}${ADDED}`)).toBeNull();
  });

  test('a body that is swapped for a comment is caught, though its name stays', () => {
    expect(findElision(OLD, OLD.replace(/ {4}with.*\n.*/, '    # same as before\n    pass') + ADDED)).toBe(
      '# same as before',
    );
  });

  test.each([
    [
      'a heading above code that was only changed',
      OLD.replace('def load(path):', '# Existing functions\ndef load(path, mode):'),
    ],
    ['an ordinary comment in a rewrite', `# Look up the existing user first\n${ADDED}`],
    ['a comment about what the code does', `# The other user remains in the group\n${ADDED}`],
    ['a plain deletion', ADDED],
  ])('%s is fine', (_, text) => {
    expect(findElision(OLD, text)).toBeNull();
  });

  test.each([
    ['route', "app.get('/a', (q, r) => {\n  r.json(a);\n});", "app.put('/b', (q, r) => {\n  save(q);\n  r.end();\n});"],
    ['test', "test('a', () => check(1));", "test('b', () => {\n  check(2);\n});"],
    ['method', 'async load(id: string): Promise<void> {\n  go(id);\n}', 'save() {\n  one();\n  two();\n}'],
    ['function', 'const load = (id) => find(id);', 'const save = async (item) => {\n  put(item);\n};'],
  ])('in JavaScript, a lost %s is caught though a longer one is added', (kind, old, added) => {
    const comment = `// ... existing ${kind}s ...`;
    expect(findElision(old, `${comment}\n${added}`)).toBe(comment);
    expect(findElision(old, `${comment}\n${old}\n${added}`)).toBeNull();
  });

  test('the write is refused and the old file stays, while the other files are written', async () => {
    const body = 'def load(path):\n    with open(path) as file:\n        return file.read()';
    const run = await finishedRun(
      program([
        write({ a: OLD, test_a: 'pass one' }),
        write({ a: `# Existing code...\n${ADDED}`, b: 'new' }),
        edit('a', body, '# ... existing code'),
      ]),
    );
    expect(run.heard()[3]).toMatch(/^REFUSED a: the comment "# Existing code..."/);
    expect(await run.files()).toMatchObject({ a: OLD, b: 'new' });
  });
});
