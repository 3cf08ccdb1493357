import { readFile } from 'node:fs/promises';
import { transformWithOxc, type Plugin } from 'vite';

const SUFFIX = '?stripped';

/** `import source from './script.ts?stripped'` gives that file as JavaScript, for a Node that may not read TypeScript. */
export function stripAsText(): Plugin {
  return {
    name: 'strip-as-text',
    async load(id) {
      if (!id.endsWith(SUFFIX)) return null;
      const path = id.slice(0, -SUFFIX.length);
      this.addWatchFile(path);
      const { code } = await transformWithOxc(await readFile(path, 'utf8'), path);
      return `export default ${JSON.stringify(code)};`;
    },
  };
}
