import { z } from 'zod';
import { fieldsOf } from '../util/json.ts';
import { benchmarkManifest, type BenchmarkManifest } from './benchmarks/manifest.ts';
import { libraryManifest, type LibraryManifest } from './libraries/manifest.ts';
import { readSettings } from './tasks/settings-files.ts';

const ONLY_IN_BENCHMARKS = ['methods', 'models', 'humaneval'];

export type Manifest = LibraryManifest | BenchmarkManifest;

export function readManifest(text: string, file: string): Manifest {
  const stated = readSettings(z.looseObject({}), text, file);
  const isBenchmark = !('implementers' in stated) && ONLY_IN_BENCHMARKS.some((key) => key in stated);
  return fieldsOf(isBenchmark ? benchmarkManifest : libraryManifest, stated, file);
}
