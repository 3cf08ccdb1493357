import { appendFileSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { serve, tabwright } from '../../test/support/command.ts';
import { filesIn, folderWith } from '../../test/support/folders.ts';
import { commitsIn, complaintsOf, filesAt, git, subjectsIn } from '../../test/support/git.ts';
import { KEY, type Behaviour } from '../../test/support/model-server.ts';
import { FIRST, NOTES, notesModel } from '../../test/support/notes.ts';
import { edit, program, write } from '../../test/support/script.ts';
import { SECRET_FILES } from '../../test/support/secrets.ts';

async function built(flags: string[] = [], { script = notesModel, behaviour = {} as Behaviour } = {}) {
  const [server, state, folder] = [
    await serve(script, { key: KEY, ...behaviour }),
    folderWith(),
    folderWith({ 'spec.md': 'Notes' }),
  ];
  vi.stubEnv('XDG_STATE_HOME', state);
  const out = join(folder, 'out');
  const first = await tabwright(['build', join(folder, 'spec.md'), '--out', out, '--base-url', server.url, ...flags]);
  const saved = () => join(state, 'tabwright/builds', readdirSync(join(state, 'tabwright/builds'))[0]);
  return { server, state, saved, out, first, resume: (...more: string[]) => tabwright(['resume', out, ...more]) };
}

test('a capped build goes on with a higher limit, pays for nothing twice, and keeps no key', async () => {
  const { server, state, saved, out, first, resume } = await built(['--max-calls', '2']);
  expect([first.code, filesIn(out), first.stderr]).toEqual([1, FIRST, expect.stringContaining('tabwright resume')]);
  expect((await resume()).code).toBe(1);
  const { code, stdout, stderr } = await resume('--max-calls', '50', '--json');
  expect([code, JSON.parse(stdout)], stderr).toMatchObject([0, { status: 'complete', usage: { calls: 5 } }]);
  expect([(await resume()).code, server.received.length, filesIn(out)]).toEqual([0, 5, NOTES]);
  expect(JSON.stringify(filesIn(state))).not.toContain(KEY);
  expect(statSync(saved()).mode & 0o77).toBe(0);
});

test('a follow-up keeps what the user has changed meanwhile, and may have another model', async () => {
  const { server, out, resume } = await built();
  writeFileSync(join(out, 'src/notes.py'), 'MINE = 1\n');
  writeFileSync(join(out, '.env'), SECRET_FILES['.env']);
  writeFileSync(join(out, 'app.db-wal'), 'The app’s data.');
  const { code, stderr } = await resume('--request', 'Write more.py.', '--model', 'other');
  expect([code, stderr]).toEqual([0, expect.stringContaining('Changed by hand: src/notes.py\n')]);
  expect(filesIn(out)).toEqual({
    ...NOTES,
    'src/notes.py': 'MINE = 1\n',
    'more.py': 'BY_MODEL = 1\n',
    '.env': SECRET_FILES['.env'],
    'app.db-wal': 'The app’s data.',
  });
  expect(server.received.at(-1)?.body.model).toBe('other');
});

test('a request waits for unfinished work, and is not taken twice', async () => {
  const { out, resume, server } = await built(['--max-calls', '2']);
  const ask = (calls: string) => resume('--request', 'Write more.py.', '--max-calls', calls);
  expect((await ask('3')).stderr).toContain('has not been taken up');
  expect([(await ask('7')).code, (await ask('50')).code]).toEqual([1, 0]);
  expect([filesIn(out)['more.py'], server.received.length]).toEqual(['BY_MODEL = 1\n', 9]);
});

test('a file that the user and the build both write is kept', async () => {
  const { out, resume, saved } = await built();
  writeFileSync(join(out, 'conf.py'), `KEY = "${KEY}"\n`);
  const { stderr } = await resume('--request', 'Write conf.py.');
  expect(readFileSync(/Yours is kept as (.*)/.exec(stderr)![1], 'utf8')).toContain(KEY);
  writeFileSync(join(out, 'conf.py'), `KEY = "${KEY}"\n`);
  expect(await resume()).toMatchObject({ code: 2, stderr: expect.stringContaining('conf.py cannot come in') });
  expect(readFileSync(join(saved(), 'log.jsonl'), 'utf8')).not.toContain(KEY);
});

test('a log that was cut in mid-line, and a folder that fell behind it or is gone, are mended', async () => {
  const { out, resume, saved } = await built(['--max-calls', '2']);
  const log = join(saved(), 'log.jsonl');
  const text = readFileSync(log, 'utf8');
  writeFileSync(log, text.slice(0, text.indexOf('{"written"')));
  appendFileSync(log, '{"events":[{"ty');
  rmSync(join(out, 'src/notes.py'));
  expect([(await resume('--max-calls', '50')).code, filesIn(out)]).toEqual([0, NOTES]);
  rmSync(out, { recursive: true });
  expect([(await resume()).code, filesIn(out)]).toEqual([0, NOTES]);
});

test('a folder that no build had, or that one is using, is refused, and a machine with no state folder still builds', async () => {
  const { resume, saved } = await built();
  expect(await tabwright(['resume', folderWith()])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('No build in'),
  });
  writeFileSync(join(saved(), 'lock'), String(process.ppid));
  expect(await resume()).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(`Process ${process.ppid} is building`),
  });
  const [server, folder] = [await serve(notesModel), folderWith({ spec: 'Notes' })];
  vi.stubEnv('XDG_STATE_HOME', join(folder, 'spec'));
  const unsaved = await tabwright([
    'build',
    join(folder, 'spec'),
    '--out',
    join(folder, 'out'),
    '--base-url',
    server.url,
  ]);
  expect(unsaved).toMatchObject({ code: 0, stderr: expect.stringContaining('cannot be resumed') });
});

test('--git commits each step, and goes on beside the user’s own commits', async () => {
  const { out, resume } = await built(['--git', '--max-calls', '4']);
  expect(subjectsIn(out)).toEqual(['Start the project', 'Begin it']);
  await resume('--max-calls', '50');
  expect(complaintsOf(out)).toBe('');
  expect(commitsIn(out).map(({ id }) => filesAt(out, id))).toMatchObject([{ 'SPEC.md': 'Notes\n' }, FIRST, NOTES]);

  writeFileSync(join(out, 'mine.py'), 'M = 1\n');
  appendFileSync(join(out, '.gitignore'), 'mine/\n');
  appendFileSync(join(out, 'SPEC.md'), 'My words.\n');
  git(out, 'add', '.');
  git(out, 'commit', '-m', 'Mine');
  writeFileSync(join(out, 'src/notes.py'), 'LOOSE = 1\n');
  await resume('--request', 'Write more.py.');
  expect([subjectsIn(out).slice(3), complaintsOf(out)]).toEqual([
    ['Mine', expect.stringContaining('by hand'), 'Write more.py'],
    '',
  ]);
  expect(filesAt(out, 'HEAD')).toMatchObject({
    'src/notes.py': 'LOOSE = 1\n',
    '.gitignore': expect.stringContaining('mine/'),
    'SPEC.md': 'Notes\nMy words.\n',
  });
});

test('--git can come later, and its commits lack a secret that was let in', async () => {
  const from = folderWith({
    'shop.py': 'A = 1\n',
    'a.png': new Uint8Array([0, 255]),
    '.npmrc': SECRET_FILES['.npmrc'],
  });
  const script = program([edit('shop.py', '1', '2'), write({ 'test_a.py': 'pass one' })]);
  const patch = join(folderWith(), 'a.patch');
  const { out, resume } = await built(
    ['--from', from, '--include-secret', '.npmrc', '--patch', patch, '--max-calls', '1'],
    { script },
  );
  rmSync(from, { recursive: true });
  const { stderr } = await resume('--git', '--max-calls', '50');
  expect([subjectsIn(out), stderr]).toEqual([
    ['Import the project', 'Build part 1'],
    expect.stringContaining('without the secrets in .npmrc'),
  ]);
  expect(git(out, 'log', '--patch')).not.toMatch(/npm_\w{36}/);
  expect([git(out, 'status', '--porcelain').slice(3), filesIn(out)['.npmrc']]).toEqual([
    '.npmrc\n',
    SECRET_FILES['.npmrc'],
  ]);
  expect(readFileSync(patch, 'utf8')).toContain('+A = 2');
});
