import { LANGUAGE_NAMES, type Language } from '../scoring/metrics.ts';
import { isInstalledOrBuilt, isSource } from '../scoring/sources.ts';
import { detectKind } from '../kinds/index.ts';

/** Null if the paths hold no source of any language. */
export function detectLanguage(all: readonly string[]): Language | null {
  const paths = all.map((path) => path.toLowerCase()).filter((path) => !isInstalledOrBuilt(path));
  const has = (language: Language): boolean =>
    paths.some((path) => isSource(path, language) && !path.endsWith('.d.ts'));
  const likeliest = detectKind(paths).toolchain.languages;
  return [...likeliest, ...(Object.keys(LANGUAGE_NAMES) as Language[])].find(has) ?? null;
}
