import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { filesIn } from '../../../test/support/folders.ts';
import { commitsIn, complaintsOf, filesAt, git, subjectsIn, unpack } from '../../../test/support/git.ts';
import { finishedRun, newRun, newStore, SETTINGS, storedFiles } from '../../../test/support/harness.ts';
import { FIRST, NOTES, notesModel } from '../../../test/support/notes.ts';
import { program, write } from '../../../test/support/script.ts';
import { SECRET_FILES } from '../../../test/support/secrets.ts';
import { toStored } from '../../run/binary.ts';
import { atDepth } from '../../sharing/depth.ts';
import { zipRepository } from '../../sharing/git/repository-zip.ts';
import { Journal } from '../journal.ts';
import { followUp, rollBack, saveFile } from '../steering.ts';
import { historyOf } from './history.ts';

const EXTRAS = ['.github/workflows/tests.yml', '.gitignore', 'SPEC.md'];
const own = (files: Record<string, string>) =>
  Object.fromEntries(Object.entries(files).filter(([path]) => !EXTRAS.includes(path)));
const exported = async (journal: Journal) =>
  unpack(await zipRepository('notes', await historyOf(journal), { run: journal.id, startedAt: 1.8e12 }));

test('git accepts the export, and each commit has the files as its step left them', async () => {
  const folder = await exported((await finishedRun(notesModel)).journal);
  expect([complaintsOf(folder), git(folder, 'branch', '--show-current')]).toEqual(['', 'main\n']);
  expect(commitsIn(folder).map(({ id, subject }) => [subject, own(filesAt(folder, id))])).toEqual([
    ['Start the project', {}],
    ['Begin it', FIRST],
    ['Go on with it', NOTES],
  ]);
  expect(git(folder, 'log', '-1', '--format=%b', 'HEAD~')).toContain('Begin it. Keep it small.\n\nIt is there.');
  expect(filesIn(folder)).toMatchObject({
    ...NOTES,
    'SPEC.md': 'Build it.\n',
    '.gitignore': expect.stringMatching(/^\.env$/m),
  });
});

test.each([
  [{ 'requirements.txt': '' }, '-r requirements.txt pytest'],
  [
    { 'pyproject.toml': '[project.optional-dependencies]\ntest = []\ndocs = []\n[dependency-groups]\ndev = []\n' },
    '-e ".[test]" --group dev pytest',
  ],
])('the workflow installs what %j declares, on the Python that ran', async (files, wanted) => {
  const folder = await exported((await finishedRun(program([write({ ...files, 'test_a.py': 'pass one' })]))).journal);
  expect(parse(filesIn(folder)[EXTRAS[0]]).jobs.test.steps.slice(1)).toEqual([
    { uses: 'actions/setup-python@v6', with: { 'python-version': '3.14' } },
    { run: `python -m pip install ${wanted}` },
    { run: 'python -m pytest' },
  ]);
});

test('tomorrow’s export is pulled into today’s, through edits by hand, a follow-up and a rollback', async () => {
  const run = await finishedRun(notesModel);
  const today = await exported(run.journal);
  for (const text of ['a', 'b']) await run.steer(saveFile('naïve file.md', text));
  await run.steer(followUp('Write more.py.'));
  await run.drive();
  await run.steer(rollBack(3));
  const tomorrow = await exported(run.journal);
  git(today, 'pull', '--ff-only', tomorrow);
  expect(subjectsIn(today).slice(3)).toEqual([
    'Edit naïve file.md by hand',
    'Write more.py',
    'Roll back to before step 3',
  ]);
  expect(own(filesAt(today, 'HEAD'))).toEqual(await run.files());
  expect(filesIn(today)['SPEC.md']).toContain('Write more.py.');
});

test('a step that is half done is a commit that says so, and a link’s files are one commit', async () => {
  const run = await newRun(notesModel);
  await run.drive(() => run.journal.state.files.size > 0);
  const folder = await exported(run.journal);
  expect([subjectsIn(folder).at(-1), complaintsOf(folder)]).toEqual(['Unfinished – Begin it', '']);
  const { events, state, read } = run.journal;
  const shared = await exported(Journal.unstored(await atDepth('files', { title: '', events, state, read })));
  expect([subjectsIn(shared), own(filesAt(shared, 'HEAD'))]).toEqual([['Add the project as it was shared'], FIRST]);
});

test('an imported project keeps its bytes and modes, and gets nothing of ours', async () => {
  const picture = new Uint8Array([137, 80, 0, 255]);
  const given = storedFiles({
    'a.b/c': '',
    'a/b': '\uFEFFx\r\n',
    'a.txt': '',
    'run.sh': '#!/bin/sh\n',
    'a.png': toStored(picture),
  });
  const journal = await Journal.start(await newStore(), {
    spec: 'A.',
    settings: SETTINGS,
    ...given,
    leftOut: [],
    facts: { executable: ['run.sh'] },
  });
  const folder = await exported(journal);
  writeFileSync(join(folder, 'a.png'), picture);
  expect([complaintsOf(folder), subjectsIn(folder)]).toEqual(['', ['Import the project']]);
  expect(git(folder, 'ls-files', '--format=%(objectmode) %(path)')).toBe(
    '100644 a.b/c\n100644 a.png\n100644 a.txt\n100644 a/b\n100755 run.sh\n',
  );
  expect(filesIn(folder)['a/b']).toBe('\uFEFFx\r\n');
});

test('no commit holds a secret, even one that has been deleted since', async () => {
  const token = /npm_\w+/.exec(SECRET_FILES['.npmrc'])![0];
  const run = await finishedRun(notesModel, { spec: `Build it with ${token}` });
  await run.steer(saveFile('.npmrc', SECRET_FILES['.npmrc']));
  await run.steer(followUp('Write more.py.'));
  await run.drive();
  await run.steer(saveFile('.npmrc', null));
  const folder = await exported(run.journal);
  expect(git(folder, 'log', '--patch')).toContain('Build it with');
  expect(git(folder, 'log', '--patch') + JSON.stringify(filesIn(folder))).not.toContain(token);
});
