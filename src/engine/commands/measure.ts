import type { ProjectFiles } from '../../run/runtime.ts';
import { excludedBy } from '../../scoring/exclusion.ts';
import { DEFAULT_LANGUAGE } from '../../scoring/metrics.ts';
import { ratiosOf, simplicityOf } from '../../scoring/score.ts';
import type { Engine } from '../engine.ts';
import { detectLanguage } from '../language.ts';
import type { Measured, MeasureOptions } from './api.ts';

export async function measureFolder(engine: Engine, all: ProjectFiles, options: MeasureOptions): Promise<Measured> {
  const { exclude = [], reference } = options;
  const isExcluded = excludedBy(exclude);
  const files = new Map([...all].filter(([path]) => !isExcluded(path)));
  const detected = options.language ?? detectLanguage([...files.keys()]);
  const language = detected ?? DEFAULT_LANGUAGE;
  const result = detected
    ? await engine.measure(files, language)
    : { metrics: null, reason: 'There is no Python, TypeScript or JavaScript file, other than tests and built code.' };
  if (!result.metrics) return { ...result, language, paths: [], ...(reference && { simplicity: 0 }) };
  const ratios = reference && ratiosOf(result.metrics, reference);
  const paths = result.files.map(({ path }) => path);
  return { language, paths, metrics: result.metrics, ...(ratios && { ratios, simplicity: simplicityOf(ratios) }) };
}
