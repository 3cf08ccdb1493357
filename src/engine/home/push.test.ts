import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { folderWith } from '../../../test/support/folders.ts';
import { filesAt, git, subjectsIn } from '../../../test/support/git.ts';
import { startGitHub, TOKEN } from '../../../test/support/github.ts';
import { finishedRun } from '../../../test/support/harness.ts';
import { NOTES, notesModel } from '../../../test/support/notes.ts';
import { edit, program, write } from '../../../test/support/script.ts';
import { GitHub } from '../../sharing/git/github.ts';
import type { Journal } from '../journal.ts';
import { followUp, saveFile } from '../steering.ts';
import { push } from './push.ts';

async function standIn() {
  const github = await startGitHub();
  onTestFinished(github.close);
  const send = (journal: Journal, repository: string, branch: string | null = null, token = TOKEN) =>
    push(new GitHub(github.url, token, new AbortController().signal), journal, { repository, branch, isPrivate: true });
  /** As someone else would, from a clone. */
  function commit(name: string, files: Record<string, string>) {
    const clone = folderWith();
    git(clone, 'clone', '--quiet', github.folderOf(name), '.');
    for (const [path, text] of Object.entries(files)) writeFileSync(join(clone, path), text);
    git(clone, 'add', '.');
    git(clone, 'commit', '-m', 'Theirs');
    git(clone, 'push', 'origin', 'HEAD:main');
  }
  return { ...github, send, commit };
}

test('a new repository gets each commit, and a later push adds what is new on top of other people’s', async () => {
  const [github, run] = [await standIn(), await finishedRun(notesModel)];
  github.rules.busyOnce = true;
  await run.steer(saveFile('empty.py', ''));
  expect(await github.send(run.journal, 'notes')).toEqual({ url: 'https://github.test/tester/notes', commits: 4 });
  const bare = github.folderOf('notes');
  expect(filesAt(bare, 'main')).toMatchObject({ ...NOTES, 'empty.py': '', 'SPEC.md': 'Build it.\n' });
  expect(await github.send(run.journal, 'https://github.com/tester/notes.git')).toMatchObject({ commits: 0 });

  github.commit('notes', { 'theirs.md': 'Mine.' });
  await run.steer(saveFile('empty.py', 'E = 1\n'));
  await run.steer(followUp('Write more.py.'));
  await run.drive();
  await github.send(run.journal, 'tester/notes');
  expect(subjectsIn(bare, 'main').slice(-3)).toEqual(['Theirs', 'Edit empty.py by hand', 'Write more.py']);
  expect(filesAt(bare, 'main')).toMatchObject({ ...(await run.files()), 'theirs.md': 'Mine.' });
  expect(filesAt(bare, 'main')).not.toHaveProperty(['old/gone.py']);
});

test('an edit that was pushed and then taken back goes from GitHub too', async () => {
  const [github, run] = [await standIn(), await finishedRun(notesModel)];
  for (const text of ['Oops.', null]) {
    await run.steer(saveFile('oops.md', text));
    await github.send(run.journal, 'notes');
  }
  expect(filesAt(github.folderOf('notes'), 'main')).not.toHaveProperty(['oops.md']);
  github.rules.isPrivate = false;
  await expect(github.send(run.journal, 'notes')).rejects.toThrow('is public');
});

test('a file that has changed on both sides stops the push', async () => {
  const [github, run] = [await standIn(), await finishedRun(notesModel)];
  await github.send(run.journal, 'notes');
  github.commit('notes', { 'src/notes.py': 'THEIRS = 1\n' });
  await run.steer(saveFile('src/notes.py', 'OURS = 1\n'));
  await expect(github.send(run.journal, 'notes')).rejects.toThrow('Nothing was pushed, since src/notes.py on GitHub');
  expect(subjectsIn(github.folderOf('notes'), 'main').at(-1)).toBe('Theirs');
});

test('a change to an existing project is a branch of its repository, with the line ends that it has there', async () => {
  const github = await standIn();
  const bare = github.create('shop');
  github.commit('shop', { 'shop.py': 'A = 1\n', 'left-out.md': 'Stays.' });
  const script = program([edit('shop.py', '1', '2'), write({ 'test_a.py': 'pass one' })]);
  const { journal } = await finishedRun(script, { from: { 'shop.py': 'A = 1\r\n' } });
  await expect(github.send(journal, 'shop')).rejects.toThrow('holds other work');
  await expect(github.send(journal, 'shop', 'main')).rejects.toThrow('holds other work');
  expect((await github.send(journal, 'shop', 'add/two')).url).toMatch(/shop\/tree\/add\/two$/);
  expect([subjectsIn(bare, 'main'), subjectsIn(bare, 'add/two')]).toEqual([['Theirs'], ['Theirs', 'Build part 1']]);
  expect(filesAt(bare, 'add/two')).toEqual({ 'shop.py': 'A = 2\n', 'left-out.md': 'Stays.', 'test_a.py': 'pass one' });
  await github.send(journal, 'copy');
  expect(subjectsIn(github.folderOf('copy'), 'main').slice(1)).toEqual(['Import the project', 'Build part 1']);
});

test('what goes wrong is said in the user’s terms, and a push that failed can be made again', async () => {
  const [github, { journal }] = [await standIn(), await finishedRun(notesModel)];
  await expect(github.send(journal, 'notes', null, 'wrong')).rejects.toThrow('does not accept that token');
  await expect(github.send(journal, '../user')).rejects.toThrow('“owner/name”');
  await expect(github.send(journal, 'notes', 'a..b')).rejects.toThrow('Name the branch');
  await expect(github.send(journal, 'notes', 'work')).rejects.toThrow('tester/notes does not exist');
  github.rules.mayWriteWorkflows = false;
  await expect(github.send(journal, 'notes')).rejects.toThrow('“workflow”');
  github.rules.mayWriteWorkflows = true;
  expect(await github.send(journal, 'notes')).toMatchObject({ commits: 3 });
});
