// Imports and patches, held to real git.
import { execFileSync } from 'node:child_process';
import { chmodSync, mkdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { filesIn, folderWith, inFolder } from '../../test/support/folders.ts';
import { siftFolder } from '../cli/project-folder.ts';
import { toStored } from '../run/binary.ts';
import type { ImportFacts } from '../run/left-out.ts';
import { storedFiles } from '../../test/support/harness.ts';
import { treeOfZip } from './chosen-project.ts';
import { importProject } from './imported-project.ts';
import { writePatch } from './patch.ts';
import { fileNameFor, zipProject } from './project-zip.ts';
import { siftProject, type FolderItem, type Item } from './sift-project.ts';

const git = (cwd: string, args: string[], input = '') =>
  execFileSync('git', args, { cwd, input, encoding: 'utf8', stdio: 'pipe', env: { PATH: process.env.PATH } });

async function fromZip(files: Record<string, string | Uint8Array>) {
  const entries = Object.entries(files).map(([path, each]) => [path, typeof each === 'string' ? strToU8(each) : each]);
  const tree = await treeOfZip(new Blob([zipSync(Object.fromEntries(entries))]), 'shop.zip');
  return importProject(await siftProject(tree), (text) => text.includes('sk-secret'));
}

test('what .gitignore files leave in is what git would add', async () => {
  const paths = 'a.log b.py B.LOG out/a.py out/keep.log src/a.log src/b.py src/out/c.py src/deep/a.log'.split(' ');
  const rule = fc.constantFrom(
    ...'*.log !*.log !keep.log out out/ /out !out/ !out out/* **/deep src/*.py /a.log deep/** # b.p? *.py'.split(' '),
  );
  const rules = fc
    .tuple(fc.array(rule, { maxLength: 4 }), fc.constantFrom('\n', '\r\n'))
    .map(([each, end]) => each.join(end));
  const property = fc.asyncProperty(rules, rules, async (outer, inner) => {
    const folder = folderWith({
      ...Object.fromEntries(paths.map((path) => [path, ''])),
      '.gitignore': `\uFEFF${outer}`,
      'src/.gitignore': inner,
    });
    git(folder, ['init', '--template=']);
    const added = git(folder, ['ls-files', '--others', '--exclude-standard']).trim().split('\n');
    expect([...(await siftFolder(folder)).files.keys()].sort()).toEqual(added.sort());
  });
  await fc.assert(property, { seed: 4, numRuns: 60, examples: [['out/', '!out']] });
}, 60_000);

test('in a subfolder, the rules of the repository around it hold as they do for git', async () => {
  const files = { 'a.py': '', 'a.log': '', 'local.py': '', 'notes.txt': '', 'keep.log': '', 'out/b.py': '' };
  const root = folderWith({
    ...inFolder('apps/shop', { ...files, '.gitignore': '!keep.log' }),
    '.gitignore': '*.log\n/a.py\nbuilt/',
    'apps/.gitignore': 'shop/local.py\nout/',
    'built/new/a.log': '',
  });
  git(root, ['init']);
  writeFileSync(join(root, '.git/info/exclude'), 'notes.txt');
  const shop = join(root, 'apps/shop');
  const { files: sifted, repositoryPath } = await siftFolder(shop);
  const added = git(shop, ['ls-files', '--others', '--exclude-standard']).trim().split('\n');
  expect([[...sifted.keys()], repositoryPath]).toEqual([added, 'apps/shop/']);
  expect(added).toEqual(['.gitignore', 'a.py', 'keep.log']);
  // A build's output is checked whole, even where the repository ignores it.
  expect([...(await siftFolder(join(root, 'built/new'))).files.keys()]).toEqual(['a.log']);
});

test('a source archive keeps what its build made, and nothing else that git ignores', async () => {
  const made = { 'shop/_version.py': '', 'shop/de/shop.mo': '' };
  const ignoring = { '.gitignore': '_version.py\n*.mo\nlocal.py', 'shop/local.py': '' };
  const { files } = await siftFolder(folderWith({ ...made, ...ignoring, 'PKG-INFO': '' }));
  expect([...files.keys()]).toEqual(['.gitignore', 'PKG-INFO', ...Object.keys(made)]);
});

test('all that is left out is listed with its reason', async () => {
  const folder = folderWith({
    '.gitignore': '.env',
    '.env': 'x',
    'a.py': 'x',
    'config.py': 'KEY = "sk-secret"',
    'env/pyvenv.cfg': '',
    'node_modules/a/index.js': '',
  });
  symlinkSync(join(folder, '.env'), join(folder, 'link'));
  const { files, leftOut } = await importProject(await siftFolder(folder), (text) => text.includes('sk-secret'));
  expect(files.map(([path]) => path)).toEqual(['.gitignore', 'a.py']);
  expect(leftOut.map(({ path, reason }) => `${path}: ${reason}`)).toEqual([
    '.env: in .gitignore',
    'config.py: it holds your model key',
    'env/: a virtual environment',
    'link: a link, which may lead anywhere',
    'node_modules/: made by a tool',
  ]);
});

test('a zip from Windows or macOS gives the same files as a clean one', async () => {
  const { files } = await fromZip({ 'a.py': 'x', 'src/é.py': 'y' });
  for (const saved of [
    { 'shop\\a.py': 'x', 'shop\\src\\é.py': 'y', 'shop\\Thumbs.db': 'z', 'shop\\src\\desktop.ini': 'z' },
    { 'shop/a.py': 'x', 'shop/src/e\u0301.py': 'y', 'shop/.DS_Store': 'z', '__MACOSX/shop/._a.py': 'z' },
    { './a.py': 'x', './src/é.py': 'y', '../escape.py': 'z' },
  ])
    expect((await fromZip(saved)).files).toEqual(files);
});

test.each([
  [20_001, 1],
  [3, 70e6],
])('%i files of %i bytes are refused with the limit, before any is read', async (count, size) => {
  const read = () => Promise.reject(new Error('It was read.'));
  const items = Array.from({ length: count }, (_, n): Item => ({ kind: 'file', name: `f${n}`, size, read }));
  const root: FolderItem = { kind: 'folder', name: 'big', list: () => Promise.resolve(items) };
  await expect(siftProject(root)).rejects.toThrow('big is over the limit of 20,000 files or 200 MB');
});

async function patchBetween(before: Record<string, string>, after: Record<string, string>, facts?: ImportFacts) {
  const [old, now] = [storedFiles(before), storedFiles(after)];
  const contents = new Map([...old.contents, ...now.contents]);
  return writePatch(new Map(old.files), new Map(now.files), (hash) => Promise.resolve(contents.get(hash)!), facts);
}

test('git apply turns the old files into the new, byte for byte', async () => {
  const unit = fc.constantFrom('a\n', 'b\n', 'a\r\n', '\n', '\r', 'é', '\uFEFF', '-- x\n', '\\ x', ' \n');
  const name = fc.constantFrom('a.py', 'src/b c.py', 'é"q.txt', 'src/deep/d');
  const files = fc.dictionary(name, fc.string({ unit, maxLength: 12 }), { noNullPrototype: true });
  const property = fc.asyncProperty(files, files, async (before, after) => {
    for (const facts of [{}, { repositoryPath: '' }]) {
      const folder = folderWith(before);
      git(folder, ['apply', '--allow-empty'], await patchBetween(before, after, facts));
      expect(filesIn(folder)).toEqual(after);
    }
  });
  await fc.assert(property, { seed: 6, numRuns: 80 });
}, 60_000);

test('a patch can remove a binary file, replace one, and put a file where a folder was', async () => {
  const bytes = Uint8Array.of(0x89, 0, 0xff, 13, 10);
  const folder = folderWith({ 'a.png': bytes, 'b.png': bytes, 'c.png': bytes, 'd/e': 'x\n' });
  const stored = toStored(bytes);
  const before = { 'a.png': stored, 'b.png': stored, 'c.png': stored, 'd/e': 'x\n' };
  git(folder, ['apply'], await patchBetween(before, { 'b.png': 'text\n', 'c.png': stored, d: 'y\n' }));
  expect(filesIn(folder)).toEqual({ 'b.png': 'text\n', 'c.png': expect.any(String), d: 'y\n' });
  expect(readFileSync(join(folder, 'c.png'))).toEqual(Buffer.from(bytes));
});

test.each([
  ['in that folder', { repositoryPath: 'shop/' }, 'shop', []],
  ['at the root', { repositoryPath: 'shop/' }, '', []],
  ['in that folder, when its place is unknown', {}, 'shop', []],
  ['at the root, when its place is unknown', {}, '', ['--directory=shop']],
])('a subfolder’s patch applies %s, and a rewritten script stays one', async (_, facts, place, flags) => {
  const lines = (word: string) => Array.from({ length: 3000 }, (_, n) => `${word} ${n}\n`).join('');
  const before = { 'run.sh': lines('echo'), 'gone.py': 'x\n', 'a.py': 'x\n' };
  const after = { 'run.sh': lines('printf'), 'a.py': 'y\n', 'new/b.py': 'z\n', 'new/__init__.py': '' };
  const root = folderWith(inFolder('shop', before));
  chmodSync(join(root, 'shop/run.sh'), 0o755);
  git(root, ['init']);
  git(join(root, place), ['apply', ...flags], await patchBetween(before, after, { ...facts, executable: ['run.sh'] }));
  expect(filesIn(join(root, 'shop'))).toEqual(after);
  expect(statSync(join(root, 'shop/run.sh')).mode & 0o100).toBe(0o100);
});

test('unzip gives a project’s names and modes back, and so does an import', async () => {
  const [name, folder] = [fileNameFor('吾輩は猫である'), folderWith()];
  const files = { 'café.md': 'é', 'run.sh': 'true\n', 'empty.py': '' };
  const zip = zipProject(name, new Map(Object.entries(files)), ['run.sh']);
  writeFileSync(join(folder, 'a.zip'), zip);
  mkdirSync(join(folder, 'out'));
  execFileSync('unzip', ['-q', '../a.zip'], { cwd: join(folder, 'out'), env: { ...process.env, LC_ALL: 'C.UTF-8' } });
  expect(filesIn(join(folder, 'out'))).toEqual(inFolder('吾輩は猫である', files));
  const mayRun = (path: string) => (statSync(join(folder, 'out', name, path)).mode & 0o100) !== 0;
  expect(Object.keys(files).filter(mayRun)).toEqual(['run.sh']);
  const imported = await importProject(await siftProject(await treeOfZip(new Blob([zip]), 'a.zip')), () => false);
  expect(imported.facts.executable).toEqual(['run.sh']);
});
