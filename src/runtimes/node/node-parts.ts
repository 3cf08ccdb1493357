import type { Downloads } from '../downloads.ts';
import { EmbeddedExecutor } from './embedded/embedded-executor.ts';
import { NodeLinter } from './lint/node-linter.ts';
import type { NodeParts } from './node-runtime.ts';
import { NpmRegistry, type RegistrySettings } from './registry/npm-registry.ts';
import { ViteTools } from './vite/vite-tools.ts';
import { EmbeddedVitest } from './vitest/embedded-vitest.ts';

/** What all Node and web projects of a page share. Each part starts at its first use. */
export function nodeParts(downloads: Downloads, registry: RegistrySettings): Omit<NodeParts, 'containers'> {
  const embedded = new EmbeddedExecutor();
  const vite = new ViteTools(downloads, embedded);
  const vitest = new EmbeddedVitest(vite.bundler);
  return { downloads, embedded, vite, vitest, linter: new NodeLinter(downloads), registry: new NpmRegistry(registry) };
}
