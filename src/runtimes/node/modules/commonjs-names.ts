import { initSync, parse } from 'cjs-module-lexer';
import { extensionOf } from './paths.ts';
import type { Resolver } from './resolver.ts';

/** The names that an ES module may import from a CommonJS file. Node guesses them from its text, with this lexer. */
export function commonJsNames(path: string, codeOf: (path: string) => string, resolver: Resolver): Set<string> {
  initSync();
  const names = new Set<string>();
  const files = new Set([path]);
  const orNothing = (step: () => void): void => {
    try {
      step();
    } catch {
      // What cannot be read gives no names. Running the file will report the fault.
    }
  };
  for (const file of files)
    orNothing(() => {
      const { exports, reexports } = parse(codeOf(file));
      for (const name of exports) names.add(name);
      for (const specifier of reexports)
        orNothing(() => {
          const found = resolver.resolve(specifier, file, 'require');
          if (found.kind === 'file' && !['.json', '.node'].includes(extensionOf(found.path))) files.add(found.path);
        });
    });
  return names;
}
