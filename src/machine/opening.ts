// The start of a fresh context: first what never changes, then what belongs to this instruction.
import { fileOf, hasFailures, testsWith, withoutPreexisting } from '../run/check.ts';
import type { RunEvent } from '../run/events.ts';
import type { Brief } from '../run/messages.ts';
import { BUILDER } from '../run/settings.ts';
import type { RunState } from '../run/state.ts';
import { filesSeen } from './acceptance/blind.ts';
import { latestRequest } from './acceptance/listing.ts';
import { describeAgentsFiles } from './agents-file.ts';
import { toolsOffered } from './calls.ts';
import { checkHeadline, describeCheck } from './check-text.ts';
import { CodeReader } from './code-reader.ts';
import type { CodeEnvironment } from './environment.ts';
import { excerptsFor, type Excerpts } from './excerpts.ts';
import { describeHint } from './feedback.ts';
import type { KindRules } from './kind.ts';
import { listFiles, listSizes } from './listing.ts';
import { roleOf } from './roles/index.ts';
import { withRoomLeft } from './room-left.ts';
import { SPEC_PATH, specFitsPrompt, wholeSpec } from './spec-file.ts';
import { strategyOf } from './strategies/index.ts';
import { clip } from './tokens.ts';
import { excerptRoom, noticeRoom, summaryRoom, windowOf } from './window.ts';

const EXISTING =
  'The project exists already, and the spec asks for a change to it. Find the code that matters with search_files, keep to its conventions, and change nothing else.';

const CHANGED = 'The project existed before, and the spec asked for a change to it.';

const NOTED = 'You began this in an earlier context, which filled up. Your note from there:';
const TRIED =
  'You began this in an earlier context, and got no further there. Do not try these again. Find the cause first, and take another way. What you tried:';

const NO_EXCERPTS: Excerpts = { parts: [], whole: [] };

function describeSpec(state: RunState): string {
  return specFitsPrompt(state)
    ? `<spec>\n${wholeSpec(state)}\n</spec>`
    : `The spec is too long to show here. Read what you need of ${SPEC_PATH} with view_files and search_files.`;
}

async function briefFor(state: RunState, kind: KindRules, { runtime, read, signal }: CodeEnvironment): Promise<Brief> {
  const { overrides, confinement, role } = state.settings;
  const { name, prompt, sees, isBlind } = roleOf(state);
  const parts = [
    overrides?.[name]?.prompt ?? (typeof prompt === 'string' ? prompt : prompt(kind)),
    state.origin && (isBlind ? CHANGED : EXISTING),
    confinement ? kind.prompts.confined : kind.prompts.conventions,
    await runtime.describe?.(signal),
    // Whoever judges the work takes no orders from it.
    ...(role === BUILDER && !isBlind ? await describeAgentsFiles(state, read) : []),
    sees.includes('spec') && describeSpec(state),
  ];
  return { system: parts.filter(Boolean).join('\n\n'), tools: toolsOffered(state, kind).map(({ spec }) => spec) };
}

async function describeFiles(state: RunState, kind: KindRules, code: CodeReader): Promise<string> {
  if (state.files.size === 0) return 'The project has no files yet.';
  const role = roleOf(state);
  const [files, room] = [filesSeen(state, role, kind), noticeRoom(state)];
  const sized = role.sees.includes('code') && (await listSizes(files, state.locked, code, room));
  return sized ? `Files, each with its lines:\n${sized}` : `Files:\n${listFiles(files, state.locked, '', room)}`;
}

function describeLastCheck(state: RunState): string[] {
  const { check } = state;
  if (!check || state.files.size === 0 || !state.isChecked || roleOf(state).isBlind) return [];
  return [hasFailures(check) || check.isPartial ? describeCheck(check, noticeRoom(state) / 2) : checkHeadline(check)];
}

/** What an imported project came with, and the notes on a check, lead away from the work. */
function failingPaths({ check }: RunState): string[] {
  if (!check) return [];
  const own = withoutPreexisting(check);
  const ofTests = testsWith(own, 'failed').flatMap(({ id, path }) => [path ?? '', fileOf(id)]);
  return [...own.lint.map(({ path }) => path), ...ofTests];
}

function describePrevious(state: RunState): string[] {
  const previous = state.program.slice(0, state.current).findLast(({ about }) => !about);
  if (!previous || strategyOf(state).dropsSummaries) return [];
  if (previous.outcome === 'skipped') return ['The user skipped the previous instruction, so it may be half done.'];
  return [`Summary of the previous instruction:\n${clip(previous.summary, summaryRoom(state))}`];
}

export async function openContext(state: RunState, kind: KindRules, environment: CodeEnvironment): Promise<RunEvent[]> {
  const { program, current, phase } = state;
  const { sees, task } = roleOf(state);
  const { progress, isSummaryOfStall, hints } = state.effort;
  const code = new CodeReader(environment.syntax, environment.read, kind);
  const brief = await briefFor(state, kind, environment);
  const briefed = { ...state, brief };
  const [listing, check] = sees.includes('files')
    ? [[await describeFiles(state, kind, code)], describeLastCheck(state)]
    : [[], []];
  const orders = [
    (await task?.(state, kind, environment)) ??
      `Instruction ${current + 1} of ${program.length}:\n${program[current]?.text ?? ''}`,
    ...hints.map(describeHint),
  ];
  const rest = [
    ...check,
    ...(sees.includes('summary') ? describePrevious(state) : []),
    ...orders,
    ...(progress ? [`${isSummaryOfStall ? TRIED : NOTED}\n${progress}`] : []),
  ];
  const naming = [...orders, ...(phase === 'planning' ? [latestRequest(state)] : []), ...failingPaths(state)].join(
    '\n',
  );
  const room = excerptRoom(briefed, [...listing, ...rest].join('\n\n'));
  const { parts, whole } = sees.includes('code') ? await excerptsFor(naming, state, kind, code, room) : NO_EXCERPTS;
  const text = withRoomLeft([...listing, ...parts, ...rest].join('\n\n'), briefed);
  const opened: RunEvent = {
    type: 'opened',
    text,
    ...(parts.length > 0 && { viewed: whole, fittedTo: windowOf(state) }),
  };
  return JSON.stringify(brief) === JSON.stringify(state.brief) ? [opened] : [{ type: 'briefed', brief }, opened];
}
