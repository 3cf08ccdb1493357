// A config file and the project's files that it imports, as one CommonJS script. It runs elsewhere.
import type { LintError } from '../../../../run/check.ts';
import type { ProjectFiles } from '../../../../run/runtime.ts';
import { folderOf, PROJECT, urlOf } from '../../modules/paths.ts';
import { DEFAULT_CONFIG } from '../config.ts';
import { errorsIn, esbuild, loaderOf } from './esbuild.ts';
import { Workspace } from './workspace.ts';

export async function configScript({
  files,
  path,
}: {
  files: ProjectFiles;
  path: string;
}): Promise<string | LintError[]> {
  const { disk, resolver } = await Workspace.open({
    files,
    config: DEFAULT_CONFIG,
    mode: 'test',
    declared: {},
    packages: [],
  });
  const absolute = `${PROJECT}/${path}`;
  const places = {
    __dirname: folderOf(absolute),
    __filename: absolute,
    'import.meta.dirname': folderOf(absolute),
    'import.meta.url': urlOf(absolute),
  };
  const plugin: esbuild.Plugin = {
    name: 'config',
    setup(build) {
      build.onResolve({ filter: /^/ }, ({ path: specifier, importer }) => {
        if (!/^[./]/.test(specifier)) return { external: true };
        const found = resolver.resolve(specifier, importer || absolute, ['import']);
        return found.kind === 'file' ? { path: found.path } : { errors: [{ text: `Cannot find "${specifier}".` }] };
      });
      build.onLoad({ filter: /^/ }, (file) => ({ contents: disk.read(file.path), loader: loaderOf(file.path) }));
    },
  };
  try {
    const { outputFiles } = await esbuild.build({
      entryPoints: [absolute],
      bundle: true,
      write: false,
      format: 'cjs',
      platform: 'neutral',
      supported: { 'dynamic-import': false },
      logLevel: 'silent',
      define: Object.fromEntries(Object.entries(places).map(([name, value]) => [name, JSON.stringify(value)])),
      plugins: [plugin],
    });
    return outputFiles[0]?.text ?? '';
  } catch (failure) {
    return errorsIn(failure, path);
  }
}
