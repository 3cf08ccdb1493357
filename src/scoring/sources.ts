// Which of a solution's files are measured.
import type { Language } from './metrics.ts';

export const SOURCE: Record<Language, RegExp> = {
  python: /\.py$/i,
  typescript: /\.tsx?$/i,
  javascript: /\.(jsx?|[cm]js)$/i,
};

export const MAIN_FILE: Record<Language, string> = { python: 'main.py', typescript: 'main.ts', javascript: 'main.js' };

const INSTALLED_OR_BUILT =
  /(^|\/)(\.git|\.?venv|\.tox|\.\w+_cache|__pycache__|site-packages|node_modules|dist|build|target)\//i;
const TESTS = /(^|\/)(tests?\/|__tests__\/|(test_[^/]*|conftest)\.py$)|_test\.py$|\.(test|spec)\.[cm]?[jt]sx?$/i;
/** Scripts and manifests, which may name the JavaScript that a solution runs. */
const LAUNCHER = /\.(json|sh|bash|toml|ya?ml)$/i;
const BETWEEN_WORDS = /[^\p{L}\p{N}_.@$+-]+/u;

export const isInstalledOrBuilt = (path: string): boolean => INSTALLED_OR_BUILT.test(path);
export const isTestCode = (path: string): boolean => TESTS.test(path);
const isOwn = (path: string): boolean => !isInstalledOrBuilt(path) && !TESTS.test(path);

export const isSource = (path: string, language: Language): boolean => isOwn(path) && SOURCE[language].test(path);

/** Whether the file's content can bear on a measurement in any language. */
export function isWorthReading(path: string): boolean {
  return isOwn(path) && [LAUNCHER, ...Object.values(SOURCE)].some((kind) => kind.test(path));
}

const folderOf = (path: string): string => path.slice(0, path.lastIndexOf('/') + 1);

/** Moving code into JavaScript must not hide it, so the files that TypeScript names count, with their neighbours. */
function namedJavaScript(paths: readonly string[], read: (path: string) => string): string[] {
  const scripts = paths.filter((path) => SOURCE.javascript.test(path));
  if (scripts.length === 0) return [];
  const namers = paths.filter((path) => SOURCE.typescript.test(path) || LAUNCHER.test(path));
  const words = new Set(namers.flatMap((path) => read(path).split(BETWEEN_WORDS)));
  const lastWordOf = (path: string): string => path.split(BETWEEN_WORDS).at(-1) ?? path;
  const folders = new Set(scripts.filter((path) => words.has(lastWordOf(path))).map(folderOf));
  return scripts.filter((path) => folders.has(folderOf(path)));
}

export function sourcesAmong(paths: readonly string[], language: Language, read: (path: string) => string): string[] {
  const own = paths.filter(isOwn).sort();
  const sources = own.filter((path) => SOURCE[language].test(path));
  return language === 'typescript' && sources.length > 0 ? [...sources, ...namedJavaScript(own, read)] : sources;
}
