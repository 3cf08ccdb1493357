// The few compiler options that change what a bundler emits.
import type { Disk } from '../modules/disk.ts';
import { PROJECT, resolvePath } from '../modules/paths.ts';
import { looseJson } from './literals.ts';

const EMITTING = /^(verbatimModuleSyntax|experimentalDecorators|useDefineForClassFields|jsxImportSource)$/;

interface CompilerOptions extends Record<string, unknown> {
  baseUrl?: string;
  paths?: Record<string, string[]>;
}

/** Vite's templates keep the app's options in tsconfig.app.json. */
function optionsOn(disk: Disk): CompilerOptions {
  const all = ['tsconfig.base.json', 'tsconfig.json', 'tsconfig.app.json'].map((name) => {
    const path = `${PROJECT}/${name}`;
    const parsed = disk.kind(path) === 'file' ? looseJson(disk.read(path)) : null;
    return (parsed as { compilerOptions?: object } | null)?.compilerOptions;
  });
  return Object.assign({}, ...all) as CompilerOptions;
}

/** In the form that esbuild takes. */
export function emitOptions(disk: Disk): string {
  const options = Object.entries(optionsOn(disk)).filter(([name]) => EMITTING.test(name));
  return JSON.stringify({ compilerOptions: Object.fromEntries(options) });
}

/** Gives the absolute paths that `paths` and `baseUrl` offer for a specifier. */
export function tsconfigPaths(disk: Disk): (specifier: string) => string[] {
  const { baseUrl, paths = {} } = optionsOn(disk);
  const base = resolvePath(PROJECT, baseUrl ?? '.');
  return (specifier) => [
    ...Object.entries(paths).flatMap(([pattern, targets]) => {
      const [start = '', end] = pattern.split('*');
      const isMatch = end === undefined ? specifier === start : specifier.startsWith(start) && specifier.endsWith(end);
      const star = specifier.slice(start.length, specifier.length - (end?.length ?? 0));
      return isMatch ? targets.map((target) => resolvePath(base, target.split('*').join(star))) : [];
    }),
    ...(baseUrl === undefined ? [] : [resolvePath(base, specifier)]),
  ];
}
