import { LANGUAGE_NAMES, type Language } from '../../scoring/metrics.ts';
import { isInstalledOrBuilt, isSource } from '../../scoring/sources.ts';
import { detectDomain } from '../app/detect-domain.ts';

/** Null if the paths hold no source of any language. */
export function detectLanguage(all: readonly string[]): Language | null {
  const paths = all.map((path) => path.toLowerCase()).filter((path) => !isInstalledOrBuilt(path));
  const has = (language: Language): boolean =>
    paths.some((path) => isSource(path, language) && !path.endsWith('.d.ts'));
  const likeliest: Language[] = detectDomain(paths) === 'node' ? ['typescript', 'javascript'] : [];
  return [...likeliest, ...(Object.keys(LANGUAGE_NAMES) as Language[])].find(has) ?? null;
}
