import { fileURLToPath } from 'node:url';
import type { Plugin } from 'vite';

const ABSENT = '\0absent-from-browsers';

/** secretlint's rules import Node's modules. Those that we call need only `path`. */
export function secretlintPorts(): Plugin {
  return {
    name: 'secretlint-ports',
    enforce: 'pre',
    resolveId(id, importer) {
      if (!id.startsWith('node:') || !importer?.includes('@secretlint/')) return null;
      return id === 'node:path' ? fileURLToPath(import.meta.resolve('path-browserify')) : ABSENT;
    },
    load: (id) => (id === ABSENT ? 'export {};' : null),
  };
}
