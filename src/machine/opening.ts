// The start of a fresh context: first what never changes, then what belongs to this instruction.
import { hasFailures } from '../run/check.ts';
import type { RunEvent } from '../run/events.ts';
import type { Brief } from '../run/messages.ts';
import { isChecked, type RunState } from '../run/state.ts';
import { checkHeadline, describeCheck } from './check-text.ts';
import { DOMAINS } from './domains/index.ts';
import { listFiles } from './listing.ts';
import { describeHint } from './feedback.ts';
import { withRoomLeft } from './room-left.ts';
import { SPEC_PATH, specFitsPrompt, wholeSpec } from './spec-file.ts';
import { strategyOf } from './strategies/index.ts';
import { clip } from './tokens.ts';
import { toolsOffered } from './tools/toolbox.ts';
import { noticeRoom, summaryRoom } from './window.ts';

const EXISTING =
  'The project exists already, and the spec asks for a change to it. Find the code that matters with search_files, keep to its conventions, and change nothing else.';

function describeSpec(state: RunState): string | null {
  if (strategyOf(state).seesOnlyItsNotes?.(state)) return null;
  return specFitsPrompt(state)
    ? `<spec>\n${wholeSpec(state)}\n</spec>`
    : `The spec is too long to show here. Read what you need of ${SPEC_PATH} with view_files and search_files.`;
}

function briefFor(state: RunState, abilities: string | undefined): Brief {
  const { errand, custom, confinement } = state.settings;
  const domain = DOMAINS[state.settings.domain];
  const role =
    state.phase === 'planning'
      ? (errand?.planner ?? custom?.planner ?? domain.planner)
      : (errand?.prompt ?? custom?.builder ?? domain.builder);
  const runtime = confinement ? domain.confined : domain.runtime;
  return {
    system: [role, state.origin && EXISTING, runtime, abilities, describeSpec(state)].filter(Boolean).join('\n\n'),
    tools: toolsOffered(state).map((tool) => tool.spec),
  };
}

function describeStore(state: RunState): string[] {
  if (strategyOf(state).seesOnlyItsNotes?.(state)) return [];
  if (state.files.size === 0) return ['The project has no files yet.'];
  const { check } = state;
  const listing = `Files:\n${listFiles(state.files, state.locked, '', noticeRoom(state))}`;
  if (!check || !isChecked(state.settings)) return [listing];
  const isWorthDetail = hasFailures(check) || check.isPartial;
  return [listing, isWorthDetail ? describeCheck(check, noticeRoom(state) / 2) : checkHeadline(check)];
}

function describePrevious(state: RunState): string[] {
  const previous = state.program[state.current - 1];
  if (!previous || state.settings.errand || strategyOf(state).dropsSummaries) return [];
  if (previous.outcome === 'skipped') return ['The user skipped the previous instruction, so it may be half done.'];
  return [`Summary of the previous instruction:\n${clip(previous.summary, summaryRoom(state))}`];
}

function describeTask({ phase, program, current, settings, followUps, origin }: RunState): string {
  if (phase !== 'planning') return `Instruction ${current + 1} of ${program.length}:\n${program[current]?.text ?? ''}`;
  if (settings.errand?.planner) return 'Call submit_plan.';
  const size =
    settings.maxInstructions === null
      ? 'as many instructions as it needs'
      : `at most ${settings.maxInstructions} instructions`;
  if (followUps.length > 0)
    return `The project is built. Plan only the user's latest request, at the end of the spec, in ${size}.`;
  if (origin) return `Look at the code first, then plan the change in ${size}.`;
  return `Plan this project in ${size}. ${settings.custom ? '' : DOMAINS[settings.domain].scaffold}`.trim();
}

export function openContext(state: RunState, abilities?: string): RunEvent[] {
  const { progress, hints } = state.effort;
  const text = [
    ...describeStore(state),
    ...describePrevious(state),
    describeTask(state),
    ...hints.map(describeHint),
    ...(progress ? [`You began this in an earlier context, which filled up. Your note from there:\n${progress}`] : []),
  ].join('\n\n');
  const brief = briefFor(state, abilities);
  const opened: RunEvent = { type: 'opened', text: withRoomLeft(text, { ...state, brief }) };
  return JSON.stringify(brief) === JSON.stringify(state.brief) ? [opened] : [{ type: 'briefed', brief }, opened];
}
