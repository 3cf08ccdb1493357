// One file, made ready for Vitest's module runner.
import remapping from '@jridgewell/remapping';
import { hoistMocks } from '@vitest/mocker/transforms';
import { Recent } from '../../../../util/recent.ts';
import { messageOf } from '../../../../util/message-of.ts';
import { compile, type CompiledModule } from '../../modules/compile.ts';
import { parseText } from '../../modules/parse.ts';
import type { Transformed, TransformInput } from '../jobs.ts';
import { errorsIn, esbuild, loaderOf } from './esbuild.ts';

const FILES_KEPT = 3000;
const known = new Recent<Transformed>(FILES_KEPT);

async function transformAnew({ path, text, tsconfig }: TransformInput): Promise<Transformed> {
  const { code, map } = await esbuild.transform(text, {
    loader: loaderOf(path),
    ...(path.endsWith('.json') && { format: 'esm' }),
    sourcefile: path,
    sourcemap: 'external',
    sourcesContent: false,
    target: 'node22',
    jsx: 'automatic',
    jsxDev: true,
    tsconfigRaw: tsconfig,
    logLevel: 'silent',
  });
  const hoisted = hoistMocks(code, path, (source) => parseText(path, source, 'module').tree);
  const maps = hoisted ? [hoisted.generateMap({ hires: 'boundary', source: path }).toString(), map] : [map];
  const whole = remapping(maps, () => null);
  return {
    compiled: compile(parseText(path, hoisted?.toString() ?? code, 'module')) as CompiledModule,
    // The runner's wrapper has the first line.
    map: JSON.stringify({ version: 3, names: [], sources: [path], mappings: `;${whole.mappings as string}` }),
  };
}

export function transform(input: TransformInput): Promise<Transformed> {
  return known.get(JSON.stringify(input), () =>
    transformAnew(input).catch((failure: unknown) => {
      const [first] = Object.hasOwn(failure as object, 'errors') ? errorsIn(failure, input.path) : [];
      return { error: first?.message ?? messageOf(failure), line: first?.line ?? 1 };
    }),
  );
}
