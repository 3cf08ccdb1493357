import { filesOf, folderFor, installed, packageAt, withDependencies } from './installed.ts';

type Texts = Record<string, string>;

/** Under the package's true name in /node_modules, where the compiler finds it from /project. */
function read(folder: string, pattern: RegExp): [string, string][] {
  const target = `/node_modules/${packageAt(folder).name}`;
  return filesOf(folder, pattern).map((path) => [target + path.slice(folder.length), installed.read(path)]);
}

/** The declarations of a package and of those it depends on, each once. Node's own come with the compiler. */
export function typesArchive(root: string): Texts {
  const declarations = /^(?!src\/|ts\d).*(\.d\.[cm]?ts|package\.json)$/;
  // The README is for a model that is given the package as its library.
  const readme = read(root, /^readme\.md$/i);
  return Object.fromEntries([...readme, ...withDependencies(root).flatMap((folder) => read(folder, declarations))]);
}

/** The declarations of the language, of the browser and of Node 22. */
export function platformTypes(): Texts {
  return {
    ...Object.fromEntries(read(folderFor('typescript'), /^lib\/lib\..*d\.ts$/)),
    ...typesArchive(folderFor('types-node22')),
  };
}
