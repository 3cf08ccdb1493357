// What findings mean for the model: which of them hold up a completion, and what it is told.
import type { CheckReport } from '../../run/check.ts';
import { isNote, keyOf, type Finding } from '../../run/findings.ts';
import type { RunState } from '../../run/state.ts';
import { describeCheck } from '../check-text.ts';
import type { KindRules } from '../kind.ts';
import { linesThatFit } from '../tokens.ts';
import { noticeRoom } from '../window.ts';
import { gatesOf } from './index.ts';

export interface Refusal {
  kind: string;
  /** The keys of the caveats that will be let through next time. */
  warned: string[];
  text: string;
  showsCheck: boolean;
}

const messagesOf = (findings: readonly Finding[]): string[] => findings.map(({ message }) => message);

/** A failure always holds up a completion. A caveat does so once, where the model could mend it. */
export function refusalFor(
  findings: readonly Finding[],
  report: CheckReport,
  state: RunState,
  rules: KindRules,
): Refusal | null {
  const isLast = state.current >= state.program.length - 1;
  const due = findings.filter((each) => !isNote(each) && each.due !== 'never' && (each.due !== 'end' || isLast));
  const known = new Set([...state.effort.warned.values()].flat());
  const first = due.find(({ severity }) => severity === 'failure') ?? due.find((each) => !known.has(keyOf(each)));
  if (!first) return null;

  const { kind, severity } = first;
  const alike = due.filter((each) => each.kind === kind && each.severity === severity);
  const { refusal } = gatesOf(rules).find((gate) => gate.kind === kind) ?? {};
  const room = noticeRoom(state);
  const showsCheck = refusal === 'check';
  const text = showsCheck
    ? describeCheck(report, room)
    : (refusal?.(alike, room) ?? linesThatFit(messagesOf(alike), room));
  return { kind, warned: severity === 'caveat' ? alike.map(keyOf) : [], text, showsCheck };
}

/** What the gates say about the latest check, without waiting for a completion. */
export function warningsIn({ findings }: RunState, rules: KindRules, room: number): string[] {
  return gatesOf(rules).flatMap((gate) => {
    const own = findings.filter(({ kind }) => kind === gate.kind);
    if (own.length > 0 && gate.warning) return gate.warning(own, room);
    const notes = messagesOf(own.filter(isNote)).map((message) => `Note: ${message}`);
    return notes.length > 0 ? linesThatFit(notes, room) : [];
  });
}
