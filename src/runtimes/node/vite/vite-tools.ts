// A project's config and its built pages, each made again only when its files change.
import { z } from 'zod';
import type { LintError } from '../../../run/check.ts';
import type { Finding } from '../../../run/findings.ts';
import type { ProjectFiles } from '../../../run/runtime.ts';
import { isSameProject } from '../../../run/same-project.ts';
import { Recent } from '../../../util/recent.ts';
import { textOf } from '../../../util/text-of.ts';
import type { Downloads } from '../../downloads.ts';
import { JobAborted } from '../../sandbox/sandbox.ts';
import { downloadArchive } from '../archives.ts';
import type { EmbeddedExecutor } from '../embedded/embedded-executor.ts';
import { readManifest } from '../manifest.ts';
import { PROJECT } from '../modules/paths.ts';
import type { Needs } from '../packages.ts';
import { Bundler } from './bundler.ts';
import { DEFAULT_CONFIG, viteConfig, type Mode, type ViteConfig } from './config.ts';
import type { BuildInput, Built } from './jobs.ts';
import { configFileOf } from './uses-vite.ts';

/** What these do is done here, or does not change how the app behaves. */
const KNOWN_PLUGIN =
  /^(@vitejs\/plugin-react(-swc)?|@tailwindcss\/vite|vite-tsconfig-paths|vite-plugin-(checker|compression2?|dts|pwa)|rollup-plugin-visualizer|lovable-tagger)$/;
const MAY_BE_IMPORTED = /\.([cm]?[jt]s|json)$/;
const MAY_BE_READ = /^(\.env.*|package\.json)$/;

const answer = z.union([
  z.object({ error: z.string() }),
  z.object({ config: viteConfig, packages: z.array(z.string()).max(100) }),
]);

export interface Configured {
  config: ViteConfig;
  errors: LintError[];
  findings: Finding[];
}

export interface BuiltProject extends Configured {
  files: Built['files'];
}

function errorAt(path: string, message: string): LintError {
  return { path, line: 1, column: 1, endLine: null, endColumn: null, code: 'build', message: message.slice(0, 1000) };
}

const gapIn = (path: string, message: string): Finding => ({
  kind: 'not-checked',
  severity: 'caveat',
  message,
  path,
  subject: message,
});

function lackOfEntry(files: ProjectFiles, { root, hasOwnInput, plugins }: ViteConfig): LintError[] {
  const home = `${root}/index.html`.slice(PROJECT.length + 1);
  const isBuilt = /\bvite build\s*($|[&;])/.test(readManifest(files)?.scripts.build ?? '');
  // Another plugin may bring its own.
  const isNeeded = isBuilt && !hasOwnInput && plugins.every((name) => KNOWN_PLUGIN.test(name));
  return isNeeded && !files.has(home) ? [errorAt('package.json', `vite build needs ${home}, which is missing.`)] : [];
}

export class ViteTools {
  readonly bundler: Bundler;
  readonly #configs = new Recent<z.infer<typeof answer>>(8);
  /** A check, its visits and the preview all want the same build. */
  #latest: { files: ProjectFiles; key: string; built: Promise<BuiltProject> } | undefined;

  constructor(
    private readonly downloads: Downloads,
    private readonly embedded: EmbeddedExecutor,
  ) {
    this.bundler = new Bundler(downloads);
  }

  async configure(files: ProjectFiles, needs: Needs, mode: Mode, path = configFileOf(files)): Promise<Configured> {
    const unread = (errors: LintError[]): Configured => ({ config: DEFAULT_CONFIG, errors, findings: [] });
    if (path === undefined) return unread([]);
    const script = await this.bundler.configScript(
      new Map([...files].filter(([each]) => MAY_BE_IMPORTED.test(each))),
      path,
    );
    if (typeof script !== 'string') return unread(script);
    const inputs = [...files].flatMap(([each, content]) => (MAY_BE_READ.test(each) ? [each, textOf(content)] : []));
    const read = await this.#configs
      .get(JSON.stringify([script, mode, inputs]), async () => {
        const given = answer.safeParse(await this.embedded.readConfig(files, script, mode)).data;
        return given ?? { error: 'It gives no config that Vite could use.' };
      })
      .catch((error: unknown) =>
        error instanceof JobAborted ? { error: error.message } : Promise.reject(error as Error),
      );
    if ('error' in read) return unread([errorAt(path, `${path} cannot be loaded. ${read.error}`)]);
    const { config, packages } = read;
    const isThere = (name: string): boolean =>
      name in needs.dependencies || (name === 'vite' && 'vitest' in needs.dependencies);
    return {
      config,
      errors: packages.flatMap((name) =>
        isThere(name) ? [] : errorAt(path, `${path} imports ${name}, which package.json does not declare.`),
      ),
      findings: config.plugins
        .filter((name) => !KNOWN_PLUGIN.test(name))
        .map((name) =>
          gapIn(path, `The Vite plugin ${name.slice(0, 80)} cannot run here, so the project was checked without it.`),
        ),
    };
  }

  build(files: ProjectFiles, needs: Needs, mode: Mode): Promise<BuiltProject> {
    const key = `${mode} ${needs.key}`;
    if (this.#latest?.key === key && isSameProject(files, this.#latest.files)) return this.#latest.built;
    const latest = (this.#latest = { files, key, built: this.#build(files, needs, mode) });
    latest.built.catch(() => this.#latest === latest && (this.#latest = undefined));
    return latest.built;
  }

  async #build(files: ProjectFiles, needs: Needs, mode: Mode): Promise<BuiltProject> {
    const sources = needs.bundled.flatMap(({ source }) => source ?? []);
    const [{ config, errors, findings }, bundled] = await Promise.all([
      this.configure(files, needs, mode),
      Promise.all(
        sources.map(async (name): Promise<[string, Blob]> => [name, await downloadArchive(this.downloads, name)]),
      ),
    ]);
    const unbuildable = errors.length > 0 ? errors : lackOfEntry(files, config);
    if (unbuildable.length > 0) return { config, errors: unbuildable, findings, files: new Map() };
    const packages: BuildInput['packages'] = [
      ...bundled,
      ...needs.installed.map(({ key, code }): [string, Blob] => [key, code]),
    ];
    try {
      const { gaps, ...built } = await this.bundler.build({
        files,
        config,
        mode,
        declared: needs.supplies.declared,
        packages,
      });
      // An export is our own build, which does without them.
      const unapplied = (mode === 'production' ? [] : config.unapplied).map((name) => ({
        path: configFileOf(files) ?? 'package.json',
        message: `Vite’s option ${name} cannot be applied here, so vite build may fail.`,
      }));
      const all = [...gaps, ...unapplied].map(({ path, message }) => gapIn(path, message));
      return { ...built, config, findings: [...findings, ...all] };
    } catch (error) {
      if (!(error instanceof JobAborted)) throw error;
      return {
        config,
        findings,
        files: new Map(),
        errors: [errorAt('package.json', `The build did not finish: ${error.message}`)],
      };
    }
  }
}
