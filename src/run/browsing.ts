// Using a project's app as a person would: the steps, and what was seen on the way.
import { z } from 'zod';
import { takesValue } from './fields.ts';

export const MAX_STEPS = 60;
export const WIDTHS = { least: 280, usual: 1280, most: 2560 };

const fields = z.object({
  action: z.enum(['open', 'click', 'fill', 'select', 'press', 'reload', 'width', 'expect', 'expect_absent']),
  path: z.string().optional(),
  role: z.string().optional(),
  name: z.string().optional(),
  exact: z.boolean().optional(),
  nth: z.int().nonnegative().optional(),
  value: z.string().optional(),
  key: z.string().optional(),
  width: z.int().min(WIDTHS.least).max(WIDTHS.most).optional(),
  text: z.string().min(1).optional(),
});
export type Step = z.infer<typeof fields>;

export const isExpectation = ({ action }: Step): boolean => action.startsWith('expect');
export const hasTarget = ({ role, name }: Step): boolean => role !== undefined || name !== undefined;

function lackOf(step: Step): string | null {
  const { action, path, value, key, width, text } = step;
  if (/^(click|fill|select)$/.test(action) && !hasTarget(step)) return 'a role or a name';
  if (takesValue(step) && value === undefined) return 'a value';
  if (isExpectation(step) && (text !== undefined) === hasTarget(step)) return 'either a text, or a role or a name';
  if (action === 'open' && !/^\/(?![/\\])/.test(path ?? '')) return 'a path that begins with /';
  if (action === 'press' && !key) return 'a key';
  return action === 'width' && width === undefined ? 'a width' : null;
}

/** Models often send null for what they mean to leave out. */
const withoutNulls = (given: unknown): unknown =>
  typeof given === 'object' && given !== null
    ? Object.fromEntries(Object.entries(given).filter(([, value]) => value !== null))
    : given;

export const steps = z
  .array(
    z.preprocess(
      withoutNulls,
      fields.refine((step) => lackOf(step) === null, {
        error: ({ input }) => `${(input as Step).action} needs ${lackOf(input as Step) ?? ''}`,
      }),
    ),
  )
  .min(1)
  .max(MAX_STEPS);

export function describeStep(step: Step): string {
  const { action, path, role, name, nth, value, key, width, text } = step;
  const quoted = (words: string | undefined): string | undefined =>
    words === undefined ? words : JSON.stringify(words);
  const target = [role, quoted(name), nth === undefined ? nth : `#${nth}`];
  const parts = [
    action,
    path,
    key,
    width,
    quoted(text),
    ...target,
    value === undefined ? value : `with ${quoted(value) ?? ''}`,
  ];
  return parts.filter((part) => part !== undefined).join(' ');
}

export interface SourcePlace {
  path: string;
  line: number;
}

export const appProblem = z.object({
  /**
   * `error` is uncaught, and `server` is a 5xx or a server that does not start. `blocked` needs what the preview lacks.
   * `home` is a home page that is refused. `console` and `request` are things that a sound app may do too.
   */
  kind: z.enum(['error', 'server', 'asset', 'empty', 'link', 'blocked', 'home', 'console', 'request']),
  message: z.string(),
  path: z.string().optional(),
  line: z.int().nonnegative().optional(),
  /** The server's traceback. */
  detail: z.string().optional(),
  /** It may only follow from what the preview lacks. */
  isUnsupported: z.literal(true).optional(),
  /** The project that was imported already had it. */
  isPreexisting: z.literal(true).optional(),
});
export type AppProblem = z.infer<typeof appProblem>;

export const isBreaking = ({ kind }: AppProblem): boolean => kind === 'error' || kind === 'server';

/** How the app is started outside the tab. The last one has its pages. `$PORT` stands for a port of the caller's choice. */
export const servers = z.array(z.object({ command: z.string(), port: z.int().optional() }));
export type Servers = z.infer<typeof servers>;

export interface Visit {
  /** How many of the steps were taken. */
  done: number;
  /** Why the next one could not be. */
  failure: string | null;
  problems: AppProblem[];
  /** The page that it ended on, as an accessibility outline. */
  page: { url: string; outline: string; overflow: string[] } | null;
  /** What the app asked or told the user in a dialog, and the files that it sent. */
  events: string[];
  servers: Servers;
  /** The probes that ran, if its code has any. */
  reached?: number[];
}

/** Steps to take, or `links` to open the home page and follow its links. */
export type Route = readonly Step[] | 'links';
