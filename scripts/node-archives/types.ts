import { ancestorsOf } from '../../src/runtimes/node/modules/paths.ts';
import { filesOf, folderFor, installed, packageAt } from './installed.ts';

type Texts = Record<string, string>;

function read(paths: string[]): Texts {
  return Object.fromEntries(paths.map((path) => [path, installed.read(path)]));
}

/** The declarations of a package and of those it depends on. Node's own come with the compiler. */
export function typesArchive(root: string): Texts {
  const folders = new Set([root]);
  for (const folder of folders)
    for (const name of Object.keys(packageAt(folder).dependencies ?? {})) {
      const candidates = ancestorsOf(folder).map((above) => `${above}/node_modules/${name}`);
      const found = candidates.find((candidate) => installed.kind(candidate) === 'folder');
      if (found && name !== '@types/node') folders.add(found);
    }
  return read([...folders].flatMap((folder) => filesOf(folder, /^(?!src\/|ts\d).*(\.d\.[cm]?ts|package\.json)$/)));
}

/** The declarations of the language, of the browser and of Node 22. */
export function platformTypes(): Texts {
  return {
    ...read(filesOf(folderFor('typescript'), /^lib\/lib\..*d\.ts$/)),
    ...typesArchive(folderFor('types-node22')),
  };
}
