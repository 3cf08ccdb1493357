import { group } from 'd3-array';
import type { FileTree } from '../run/contents.ts';

const PATH = /[\p{L}\p{N}_@.\-/\\]+/gu;

const nameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1).toLowerCase();

/** Finds the files that a text names, in its order: by their path, or by an end of it that only one of them has. */
export function fileFinder(files: FileTree): (text: string) => string[] {
  const byName = group(files.keys(), nameOf);
  function resolve(word: string): string[] {
    const written = word.replaceAll('\\', '/').replace(/^(\.{0,2}\/)+/, '');
    const named = written.slice(0, written.search(/(?<!\.)\.*$/)).toLowerCase();
    // A bare word such as "license" or "setup" is mostly meant as a word.
    if (!/[^./][./]./.test(named)) return [];
    const ending = (byName.get(nameOf(named)) ?? []).filter((path) => `/${path.toLowerCase()}`.endsWith(`/${named}`));
    return ending.length === 1 ? ending : ending.filter((path) => path.toLowerCase() === named);
  }
  return (text) => [...new Set([...new Set(text.match(PATH))].flatMap(resolve))];
}
