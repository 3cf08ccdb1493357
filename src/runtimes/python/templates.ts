import type { ProjectFiles } from '../../run/runtime.ts';
import { textOf } from '../../util/text-of.ts';
import type { LintInput } from './guest/jobs/lint.ts';

const TEMPLATE = /(^|\/)templates\/.*\.(html?|xml|txt)$|\.(jinja2?|j2)$/i;
const TEST_DATA = /(^|\/)(tests?|fixtures?)\//;

/** Those that Jinja will read with its usual syntax, among the files to lint. */
export function templatesIn(files: ProjectFiles, only: readonly string[] | null = null): LintInput['templates'] {
  const paths = (only ?? [...files.keys()]).filter(
    (path) => TEMPLATE.test(path) && !TEST_DATA.test(path) && files.has(path),
  );
  const sources =
    paths.length > 0 ? [...files].flatMap(([path, content]) => (path.endsWith('.py') ? textOf(content) : [])) : [];
  const has = (pattern: RegExp): boolean => sources.some((source) => pattern.test(source));
  const isJinja =
    has(/^\s*(from|import) (flask|jinja2)\b|Jinja2Templates/m) &&
    !has(/^\s*(from|import) django\b|(variable|block)_start_string/m);
  return isJinja ? { paths, hasExtensions: has(/add_extension|\bextensions\s*=/) } : undefined;
}
