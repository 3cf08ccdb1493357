// Whether a project has pages that a person would open.
import type { ProjectFiles } from '../run/runtime.ts';
import type { RunState } from '../run/state.ts';
import { textOf } from '../util/text-of.ts';
import { isForTests, isSetAside, type Layout } from './layout.ts';
import { wholeSpec } from './spec-file.ts';

const PAGE = /\.(html?|jinja2?|j2|njk|ejs|pug|hbs)$/i;
const ABOUT_THE_PROJECT = /(^|\/)(docs?|examples?|htmlcov|benchmarks?|site-packages)\//i;
const MARKUP = /<(!doctype html|html|body|form|h1)\b/i;
const NAMES_PAGES =
  /\b(html|pages?|browser|templates?|forms?|front[- ]?end|web ?(site|app\w*)|web[- ](based|interface|ui)|django)\b/i;

const isOwn = (path: string, layout: Layout): boolean =>
  !isForTests(path, layout) && !isSetAside(path) && !ABOUT_THE_PROJECT.test(path);

export function hasPages(files: ProjectFiles, layout: Layout): boolean {
  return [...files].some(
    ([path, content]) =>
      isOwn(path, layout) && (PAGE.test(path) || (layout.source.test(path) && MARKUP.test(textOf(content)))),
  );
}

/** It has some, or its spec asks for some. A context's tools are fixed when it opens, which may be before the first is written. */
export function mayHavePages(state: RunState, layout: Layout): boolean {
  if (state.settings.confinement) return false;
  return (
    state.check?.app !== undefined ||
    NAMES_PAGES.test(wholeSpec(state)) ||
    [...state.files.keys()].some((path) => PAGE.test(path) && isOwn(path, layout))
  );
}
