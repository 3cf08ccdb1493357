import type { FileTree, ReadContent } from '../../run/contents.ts';

const CONFIGURATION = ['pytest.ini', '.pytest.ini', 'pytest.toml', 'pyproject.toml', 'tox.ini', 'setup.cfg'];
const CONFTEST = '# Lets plain `pytest` import the project, as `python -m pytest` can.\n';

/** pytest puts on the path the first folder above a file that is no package. */
function bringsRoot(path: string, files: FileTree): boolean {
  const folders = path.split('/').slice(0, -1);
  return folders.every((_, index) => files.has([...folders.slice(0, index + 1), '__init__.py'].join('/')));
}

/** Our checks run as `python -m pytest` does, which finds the project from anywhere. Plain `pytest` may need help. */
export function conftestFor(testFile: RegExp): (files: FileTree, read: ReadContent) => Promise<[string, string][]> {
  return async (files, read) => {
    const needsHelp = [...files.keys()].some((path) => testFile.test(path) && !bringsRoot(path, files));
    if (!needsHelp || files.has('conftest.py')) return [];
    const settings = await Promise.all(CONFIGURATION.flatMap((path) => files.get(path) ?? []).map(read));
    return settings.some((text) => /^\s*pythonpath\s*=.*(?<![\w/.])\.\/?(?![\w/.])/m.test(text))
      ? []
      : [['conftest.py', CONFTEST]];
  };
}
