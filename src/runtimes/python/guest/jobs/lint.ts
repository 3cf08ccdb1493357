import type { TestInput } from '../../jobs.ts';
import { memory } from '../boot.ts';
import { callMain, PROJECT, writeFiles } from '../python.ts';

export interface LintInput extends TestInput {
  /** Installed packages, which pylint takes on trust. */
  ignoredModules: string[];
  /** For Jinja to parse. */
  templates?: { paths: string[]; hasExtensions: boolean };
}

export const lintJobs = {
  async lint({ files, paths = null, ignoredModules, templates }: LintInput): Promise<unknown> {
    writeFiles(PROJECT, files);
    const errors = await callMain('lint', { paths, ignored_modules: ignoredModules });
    const more =
      templates && (await callMain('templates', { paths: templates.paths, has_extensions: templates.hasExtensions }));
    return { errors: [errors, more ?? []].flat(), memory: memory.bytes };
  },

  tidyUp: (): Promise<unknown> => callMain('lint:tidy_up', {}),
};
