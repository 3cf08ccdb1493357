import { build, type Plugin } from 'vite';

const SUFFIX = '?bundle';

/**
 * `import source from './worker.ts?bundle'` gives that module and all it imports as one string. A sandboxed worker
 * cannot load anything from a URL, so its code has to be handed to it.
 */
export function bundleAsText(): Plugin {
  return {
    name: 'bundle-as-text',
    async load(id) {
      if (!id.endsWith(SUFFIX)) return null;
      const result = await build({
        configFile: false,
        logLevel: 'warn',
        publicDir: false,
        build: {
          write: false,
          target: 'es2024',
          lib: { entry: id.slice(0, -SUFFIX.length), formats: ['es'] },
          rolldownOptions: { checks: { bundlerTimings: false }, output: { codeSplitting: false, minify: true } },
        },
      });
      const [output] = [result].flat();
      if (!output || !('output' in output)) throw new Error(`${id} gave no bundle.`);
      const [chunk] = output.output;
      for (const module of chunk.moduleIds) if (!module.startsWith('\0')) this.addWatchFile(module.replace(/\?.*/, ''));
      return `export default ${JSON.stringify(chunk.code)};`;
    },
  };
}
