import { build, type Plugin, type Rolldown } from 'vite';
import { browserPorts } from './browser-ports.ts';

const SUFFIX = '?bundle';

/** A module and all that it imports, as one script. */
export async function bundle(
  entry: string,
  format: 'es' | 'iife',
  define: Record<string, string> = {},
): Promise<Rolldown.OutputChunk> {
  const result = await build({
    configFile: false,
    logLevel: 'warn',
    publicDir: false,
    plugins: [browserPorts()],
    define: { 'process.env.NODE_ENV': '"production"', ...define },
    build: {
      write: false,
      target: 'es2024',
      lib: { entry, formats: [format], name: 'tabwright' },
      rolldownOptions: {
        checks: { bundlerTimings: false },
        output: { codeSplitting: false, minify: true, keepNames: true },
      },
    },
  });
  const [output] = [result].flat();
  if (!output || !('output' in output)) throw new Error(`${entry} gave no bundle.`);
  return output.output[0];
}

/**
 * `import source from './worker.ts?bundle'` gives that module's bundle as a string. A sandboxed worker cannot load
 * anything from a URL, so its code has to be handed to it.
 */
export function bundleAsText(): Plugin {
  return {
    name: 'bundle-as-text',
    async load(id) {
      if (!id.endsWith(SUFFIX)) return null;
      const { code, moduleIds } = await bundle(id.slice(0, -SUFFIX.length), 'es');
      for (const module of moduleIds) if (!module.startsWith('\0')) this.addWatchFile(module.replace(/\?.*/, ''));
      return `export default ${JSON.stringify(code)};`;
    },
  };
}
