// What a Vite or Vitest config file decides, as plain data.
import { z } from 'zod';

const ofOneProject = z.object({
  /** Absolute, as are the replacements of aliases that name files. */
  root: z.string().startsWith('/project'),
  base: z.string(),
  publicDir: z.string(),
  /** The build starts from something else than index.html. */
  hasOwnInput: z.boolean(),
  /** The options that decide whether and what `vite build` builds, and that are not applied here. */
  unapplied: z.array(z.string()),
  /** With `flags`, `find` is a regular expression. */
  alias: z.array(z.object({ find: z.string(), flags: z.string().optional(), replacement: z.string() })),
  usesTsconfigPaths: z.boolean(),
  define: z.record(z.string(), z.string()),
  envPrefix: z.array(z.string()),
  /** By their packages' names, or else their own. */
  plugins: z.array(z.string()),
  proxy: z.array(z.object({ prefix: z.string(), rewritten: z.string(), port: z.int().nullable() })),
  test: z.record(z.string(), z.unknown()),
});
/** With Vitest's `projects`, each has a config of its own. */
export const viteConfig = ofOneProject.extend({ projects: z.array(ofOneProject).optional() });
export type ViteConfig = z.infer<typeof viteConfig>;

export type Mode = 'development' | 'production' | 'test';

export const DEFAULT_CONFIG: ViteConfig = {
  root: '/project',
  base: '/',
  publicDir: '/project/public',
  hasOwnInput: false,
  unapplied: [],
  alias: [],
  usesTsconfigPaths: false,
  define: {},
  envPrefix: ['VITE_'],
  plugins: [],
  proxy: [],
  test: {},
};

export const DEFAULT_INCLUDE = ['**/*.{test,spec}.?(c|m)[jt]s?(x)'];
export const DEFAULT_EXCLUDE = ['**/node_modules/**', '**/.git/**'];
