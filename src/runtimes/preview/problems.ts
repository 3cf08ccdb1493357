// Gives what goes wrong in an app its file and line.
import type { AppProblem, SourcePlace } from '../../run/browsing.ts';
import type { ProjectFiles } from '../../run/runtime.ts';
import { NotBuilt, type Site } from '../../run/site.ts';
import { messageOf } from '../../util/message-of.ts';
import { textOf } from '../../util/text-of.ts';
import type { DocumentProblem, Frame } from './messages.ts';

const MAX_MESSAGE = 400;
const MAX_DETAIL = 1500;
const MAX_OUTPUT = 20_000;
const MAY_HOLD_SCRIPTS = /\.([cm]?[jt]s|html?|jinja2?|j2|njk|ejs|hbs|py|css|[jt]sx)$/i;
const IN_PYTHON = /^ *File "(.+?)", line (\d+)/gm;
const IN_NODE = /(?:^|^ +at .*?[ (]?)([^\s():]+):(\d+)(?::\d+\)?)?$/gm;
const LONG_LINE = /^(.{500}).+/gm;
const LAST_WORDS = /^[\w.]*(Error|Exception|NotFound|Exist)\b.*/gm;
const LACKING = /in this (browser )?runtime|embedded Node runtime|could not be installed|emscripten does not/;
const UNSET_VARIABLE = /environ\[[^]*^KeyError/m;
const SETS_UP_DATABASE = /\.cli\.(add_)?command\(|flask_migrate|\balembic\b/;

const oneLine = (text: string): string => text.replaceAll(/\s+/g, ' ').trim().slice(0, MAX_MESSAGE);

export class Problems {
  /** What the server has printed since the last problem. */
  #output = '';

  constructor(private readonly files: ProjectFiles) {}

  print(text: string): void {
    this.#output = (this.#output + text).slice(-MAX_OUTPUT);
  }

  ofDocument({ kind, text, frames = [] }: DocumentProblem, site: Site): AppProblem {
    let place: SourcePlace | null = null;
    for (const frame of frames) {
      const mapped = site.placeOf?.(frame.url, frame.line, frame.column);
      place = mapped === undefined ? this.#search(frame.lines, frame) : mapped;
      if (place) break;
    }
    return {
      kind,
      message: oneLine(text),
      ...place,
      ...(LACKING.test(text) && { isUnsupported: true }),
    };
  }

  /** `what` says how it showed, such as "GET / answered 500". The cause is in what the server printed. */
  ofServer(what: string): AppProblem {
    const printed = `${this.#output}\n${what}`;
    this.#output = '';
    const start = Math.max(printed.lastIndexOf('Traceback (most'), 0);
    const trace = printed.slice(start).replaceAll(LONG_LINE, '$1');
    // Python's innermost frame is its last, and Node's its first.
    const frames = [...[...trace.matchAll(IN_PYTHON)].reverse(), ...trace.matchAll(IN_NODE)];
    const [, path, line] = frames.find(([, each = '']) => this.files.has(each)) ?? [];
    const cause = trace.match(LAST_WORDS)?.at(-1);
    const [headline = ''] = what.split('\n');
    // A framework's own frames say nothing of the project.
    const detail = trace
      .replaceAll(/^ *File "[/<].*\n( {4}.*\n)*|^ +at .*\/node_modules\/.*\n/gm, '')
      .replace(what, what.includes('\n') ? what : '')
      .trim();
    return {
      kind: 'server',
      message: oneLine(cause && !headline.includes(cause) ? `${headline.replace(/[.:]$/, '')}: ${cause}` : headline),
      ...(path !== undefined && { path, line: Number(line) }),
      ...(detail && { detail: detail.slice(-MAX_DETAIL) }),
      ...((LACKING.test(trace) || this.#awaitsSetUp(trace)) && { isUnsupported: true }),
    };
  }

  ofStart(error: unknown): AppProblem[] {
    if (!(error instanceof NotBuilt)) {
      const problem = this.ofServer(`The app did not start. ${messageOf(error)}`);
      // A program that ends of its own accord may only want arguments.
      const isFault = problem.path !== undefined && !problem.detail?.includes('SystemExit');
      return [isFault ? problem : { ...problem, isUnsupported: true }];
    }
    return error.errors.map(({ path, line, message }) => ({
      kind: 'error',
      message: `The app cannot be built. ${oneLine(message)}`,
      path,
      line,
    }));
  }

  /** The app needs a variable or a command of its user's, and may well work after that. */
  #awaitsSetUp(trace: string): boolean {
    const hasCommand = ([path, content]: [string, string | Uint8Array]): boolean =>
      path.endsWith('.py') && SETS_UP_DATABASE.test(textOf(content));
    return UNSET_VARIABLE.test(trace) || (trace.includes('no such table') && [...this.files].some(hasCommand));
  }

  /** A server may send any file from any address, and a template changes its lines. So a line is known by its text. */
  #search(lines: readonly string[], { url, line }: Partial<Frame> = {}): SourcePlace | null {
    const wanted = lines.map((text) => text.trim());
    let best: (SourcePlace & { score: number }) | null = null;
    for (const [path, content] of this.files) {
      if (!MAY_HOLD_SCRIPTS.test(path)) continue;
      const own = textOf(content).split('\n');
      const isNamed = url?.replace(/\?.*/, '').endsWith(path.slice(path.lastIndexOf('/') + 1));
      for (const at of own.keys()) {
        const [before = 0, middle = 0, after = 0] = wanted.map((text, index) =>
          own[at + index - 1]?.includes(text) ? Math.min(text.length, 40) : 0,
        );
        const found = 2 * middle + before + after;
        const score =
          found +
          (found > 0 && isNamed && at + 1 === line ? 1000 : 0) -
          (/(^|\/)tests?[/_]|\.test\./.test(path) ? 5 : 0);
        if (score > (best?.score ?? 7)) best = { path, line: at + 1, score };
      }
    }
    return best && { path: best.path, line: best.line };
  }
}
