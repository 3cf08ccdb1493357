import { describe, expect, test } from 'vitest';
import { call, complete, edit, program, together, write } from '../../../e2e/support/script.ts';
import { finishedRun } from '../../session/testing/harness.ts';
import { findElision } from './elision.ts';

describe('dropped tests', () => {
  const twoTests = [write({ test_a: 'pass one\npass two', test_b: 'pass two' })];

  test.each([
    ['removed', write({ test_a: 'pass one' })],
    ['skipped', write({ test_a: 'pass one\nskip two' })],
    ['renamed', write({ test_a: 'pass one\npass deux' })],
  ])('a test that is %s is named, refused once, then shown', async (_, step) => {
    const run = await finishedRun(program(twoTests, [step]));
    expect(run.heard()[4]).toMatch(/gone or skipped:\ntest_a::two$/);
    expect(run.heard()[5]).toMatch(/^Not accepted.*test_a::two/s);
    expect(run.summary()).toMatchObject({ status: 'complete', verdict: 'caveats', droppedTests: ['test_a::two'] });
  });

  test('a test that moved is not dropped', async () => {
    const run = await finishedRun(program(twoTests, [write({ test_a: 'pass two', test_c: 'pass Suite::one' })]));
    expect([run.count('refused'), run.summary().verdict]).toEqual([0, 'green']);
  });

  test('a file that cannot be collected has not lost its tests', async () => {
    const run = await finishedRun(program(twoTests, [write({ test_a: 'broken' }), ...twoTests]));
    expect(run.heard().join()).not.toContain('gone');
  });

  test('dropping more after the refusal is refused again', async () => {
    const run = await finishedRun(
      program(twoTests, [write({ test_a: 'pass one' }), complete(), call('delete_files', { paths: ['test_b'] })]),
    );
    expect(run.count('refused')).toBe(2);
    expect(run.summary().droppedTests).toEqual(['test_a::two', 'test_b::two']);
  });

  test('two completions in one reply do not get past the refusal', async () => {
    const run = await finishedRun(program(twoTests, [together(write({ test_a: 'pass one' }), complete(), complete())]));
    expect(run.heard().at(-1)).toMatch(/^Not accepted.*test_a::two/s);
  });

  test('a dropped test that comes back is no longer listed', async () => {
    const run = await finishedRun(program(twoTests, [write({ test_a: 'pass one' })], twoTests));
    expect(run.summary()).toMatchObject({ verdict: 'green', droppedTests: [] });
  });
});

test.each([[{ a: 'code' }], [{ test_a: 'skip one' }]])(
  'with only %j, completion is refused once and shown as untested',
  async (files) => {
    const run = await finishedRun(program([write(files)]));
    expect(run.count('refused')).toBe(1);
    expect(run.summary()).toMatchObject({ status: 'complete', verdict: 'caveats', untested: [1] });
  },
);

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
