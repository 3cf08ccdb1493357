// What findings mean for the model: which of them hold up a completion, and what it is told.
import type { CheckReport } from '../../run/check.ts';
import { isNote, keyOf, type Finding, withPlace } from '../../run/findings.ts';
import type { RunState } from '../../run/state.ts';
import { describeCheck } from '../check-text.ts';
import type { KindRules } from '../kind.ts';
import { linesThatFit } from '../tokens.ts';
import { noticeRoom } from '../window.ts';
import type { Gate } from './gate.ts';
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
  // What the user has asked to have mended is asked for once more, whatever was let through before.
  const mends = new Set(state.program[state.current]?.mends);
  const isDue = (each: Finding): boolean =>
    mends.has(keyOf(each)) || (each.due !== 'never' && (each.due !== 'end' || isLast));
  const due = findings.filter((each) => !isNote(each) && isDue(each));
  const known = new Set([
    ...state.conceded.filter((key) => !mends.has(key)),
    ...[...state.effort.warned.values()].flat(),
  ]);
  const failure = due.find(({ severity }) => severity === 'failure');
  // The model hears of one kind of failure at a time, and of all the caveats at once.
  const told = failure
    ? due.filter(({ kind, severity }) => kind === failure.kind && severity === 'failure')
    : due.filter((each) => !known.has(keyOf(each)));
  const kinds = [...new Set(told.map(({ kind }) => kind))];
  if (kinds[0] === undefined) return null;

  const room = noticeRoom(state) / kinds.length;
  const refusalOf = (kind: string): Gate['refusal'] => gatesOf(rules).find((gate) => gate.kind === kind)?.refusal;
  const texts = kinds.map((kind) => {
    const [refusal, alike] = [refusalOf(kind), told.filter((each) => each.kind === kind)];
    if (refusal === 'check') return describeCheck(report, room);
    return refusal?.(alike, room) ?? linesThatFit(alike.map(withPlace), room);
  });
  const showsCheck = kinds.some((kind) => refusalOf(kind) === 'check');
  return { kind: kinds[0], warned: failure ? [] : due.map(keyOf), text: texts.join('\n'), showsCheck };
}

/** What the gates say about the latest check, without waiting for a completion. */
export function warningsIn({ findings }: RunState, rules: KindRules, room: number): string[] {
  return gatesOf(rules).flatMap((gate) => {
    const own = findings.filter(({ kind }) => kind === gate.kind);
    if (own.length > 0 && gate.warning) return gate.warning(own, room) || [];
    const notes = messagesOf(own.filter(isNote)).map((message) => `Note: ${message}`);
    return notes.length > 0 ? linesThatFit(notes, room) : [];
  });
}
