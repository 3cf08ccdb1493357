// Starts a project's app afresh, uses it in a hidden preview, and tells what was seen.
import type { AppProblem, Route, Visit } from '../../run/browsing.ts';
import { PROBE_MARK } from '../../run/mutants.ts';
import type { JobLimits, ProjectFiles } from '../../run/runtime.ts';
import type { InteractiveRuntime } from '../../run/runtimes.ts';
import { NotBuilt } from '../../run/site.ts';
import { textOf } from '../../util/text-of.ts';
import { JobAborted } from '../sandbox/sandbox.ts';
import { unlessAborted } from '../unless-aborted.ts';
import script from './guest/driven-document.ts?bundle';
import { openHiddenFrame } from './hidden-frame.ts';
import { Preview, Profile } from './preview.ts';
import { Problems } from './problems.ts';
import { staticSite } from './static-site.ts';
import { Visitor } from './visitor.ts';

const MAX_PROBLEMS = 30;
const MAX_EVENTS = 20;
const PROBE = new RegExp(`${PROBE_MARK}(\\d+);\\n?`, 'g');

/** Other pages that no server shows are a library's templates or reports. */
const hasHomePage = (files: ProjectFiles): boolean =>
  [...files].some(
    ([path, content]) =>
      /^((public|static|www|site|src|web)\/)?index\.html$/.test(path) && !/\{%|<%/.test(textOf(content)),
  );

/** Its pages are only the input of a build or a template engine, which does not run here. */
function isUnbuilt(files: ProjectFiles): boolean {
  const isTemplate = ([path, content]: [string, string | Uint8Array]): boolean =>
    path.endsWith('index.html') && /\{\{ ?[\w.]+ ?\}\}|%[A-Z_]{4,}%/.test(textOf(content));
  return /"build"\s*:/.test(textOf(files.get('package.json') ?? '')) || [...files].some(isTemplate);
}

/** For a visit that the user watches. */
export interface Audience {
  frame: { host: Window; setWidth: (pixels: number) => void };
  beforeStep(index: number): Promise<void>;
  /** The app stays on show until this resolves. */
  afterLast(visit: Visit): Promise<void>;
}

/** Null if the project has nothing to show. `runtime` must serve it in the sandbox. */
export async function browse(
  runtime: InteractiveRuntime,
  files: ProjectFiles,
  route: Route,
  { seconds, signal }: JobLimits,
  audience?: Audience,
): Promise<Visit | null> {
  const visit: Visit = { done: 0, failure: null, problems: [], page: null, events: [], servers: [] };
  const problems = new Problems(files);
  let isDoubtful = false;
  function onProblem(given: AppProblem): void {
    const { problems: all } = visit;
    const problem: AppProblem = isDoubtful ? { ...given, isUnsupported: true } : given;
    const isKnown = all.some(
      ({ message, path, line }) => message === problem.message && path === problem.path && line === problem.line,
    );
    // What is harmless must not crowd out what is not.
    if (!isKnown && all.filter(({ kind }) => kind === problem.kind).length < MAX_PROBLEMS) all.push(problem);
  }
  function onEvent(text: string): void {
    if (visit.events.length < MAX_EVENTS) visit.events.push(text);
  }

  const withoutProbes = (text: string): string =>
    text.replaceAll(PROBE, (_, id: string) => ((visit.reached ??= []).push(Number(id)), ''));

  const serving = runtime.serve(files, (text) => problems.print(withoutProbes(text)));
  const site = await unlessAborted(serving, signal).then(
    (served) => {
      isDoubtful = !served && isUnbuilt(files);
      return served ?? (hasHomePage(files) ? staticSite(files) : null);
    },
    (error: unknown) => {
      void serving.then(
        (late) => late?.close(),
        () => undefined,
      );
      if (!(error instanceof JobAborted || error instanceof NotBuilt)) throw error;
      problems.ofStart(error).forEach(onProblem);
      return undefined;
    },
  );
  if (site === undefined) return { ...visit, failure: 'the app did not start' };
  if (site === null || 'url' in site) return null;
  visit.servers = site.servers ?? [];

  const late = new AbortController();
  const timer = setTimeout(() => late.abort(), seconds * 1000);
  const ending = AbortSignal.any([signal, late.signal]);
  let [hidden, preview]: [Awaited<ReturnType<typeof openHiddenFrame>>?, Preview?] = [];
  try {
    const frame = audience?.frame ?? (hidden = await openHiddenFrame());
    const onAttachment = ({ name, body }: { name: string; body: Uint8Array }): void =>
      onEvent(`The app sent the file ${name}, of ${body.length} bytes.`);
    preview = new Preview(frame.host, {
      site,
      profile: new Profile(),
      problems,
      script,
      onProblem,
      onEvent,
      onAttachment,
      log: withoutProbes,
    });
    const [visitor, shown] = [new Visitor(preview, frame.setWidth, ending), preview];
    const work = async (): Promise<void> => {
      if (route === 'links') return visitor.followLinks(site.start, onProblem);
      if (route[0]?.action !== 'open') await visitor.take({ action: 'open', path: site.start });
      for (const step of route) {
        await audience?.beforeStep(visit.done);
        visit.failure = await visitor.take(step);
        if (visit.failure !== null) break;
        visit.done++;
      }
      const { outline, overflow } = await visitor.look();
      visit.page = { url: shown.url, outline, overflow };
    };
    await unlessAborted(work(), ending).catch((error: unknown) => {
      signal.throwIfAborted();
      visit.failure = late.signal.aborted
        ? `time ran out after ${seconds} s`
        : 'the page gave an answer that makes no sense';
      if (!late.signal.aborted && !(error instanceof Error && error.name === 'ZodError')) throw error;
      onProblem({ kind: 'error', message: `The app could not be used at ${shown.url}: ${visit.failure}.` });
    });
    await audience?.afterLast(visit);
    return visit;
  } finally {
    clearTimeout(timer);
    late.abort();
    preview?.close();
    hidden?.remove();
    site.close();
  }
}
