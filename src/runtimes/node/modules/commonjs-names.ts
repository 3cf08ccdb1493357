import { initSync, parse } from 'cjs-module-lexer';
import { extensionOf } from './paths.ts';
import type { Resolver } from './resolver.ts';

function attempt<T>(step: () => T): T | null {
  try {
    return step();
  } catch {
    return null;
  }
}

/**
 * The names that an ES module may import from a CommonJS file. Node guesses them from its text, with this lexer.
 * A file that cannot be found or read adds none, and leaves the list incomplete.
 */
export function commonJsNames(
  path: string,
  codeOf: (path: string) => string | undefined,
  resolver: Resolver,
): { names: Set<string>; isComplete: boolean } {
  initSync();
  const names = new Set<string>();
  const files = new Set([path]);
  let isComplete = true;
  for (const file of files) {
    const code = attempt(() => codeOf(file));
    const lexed = typeof code === 'string' ? attempt(() => parse(code)) : null;
    if (!lexed) isComplete = false;
    for (const name of lexed?.exports ?? []) names.add(name);
    for (const specifier of lexed?.reexports ?? []) {
      const found = attempt(() => resolver.resolve(specifier, file, 'require'));
      if (found?.kind !== 'file') isComplete = false;
      else if (!['.json', '.node'].includes(extensionOf(found.path))) files.add(found.path);
    }
  }
  return { names, isComplete };
}
