// What the machine does when the model is getting nowhere: a fresh context, and then a pause.
import { structuredPatch } from 'diff';
import { isBinary } from '../run/binary.ts';
import { changedPaths, type ReadContent } from '../run/contents.ts';
import type { RunEvent } from '../run/events.ts';
import type { Attempt, RunState } from '../run/state.ts';
import { outlineOf } from './overflow.ts';
import { roleOf } from './roles/index.ts';
import { clip, takeTokens } from './tokens.ts';
import { summaryRoom } from './window.ts';

const MAX_EDITS = 200;
const MAX_FILES_SHOWN = 3;
const MAX_ATTEMPTS_SHOWN = 5;

async function diffOf({ before, after }: Attempt, path: string, read: ReadContent): Promise<string> {
  const [old, now] = await Promise.all(
    [before, after].map(async (files) => (files.has(path) ? read(files.get(path) ?? '') : null)),
  );
  if (!old || !now || isBinary(old) || isBinary(now)) return `${path} was ${now === null ? 'deleted' : 'written'}`;
  const patch = structuredPatch(path, path, old, now, '', '', { context: 0, maxEditLength: MAX_EDITS });
  const lines = patch?.hunks.flatMap((hunk) => hunk.lines).filter((line) => /^[+-]/.test(line));
  return lines ? `${path}:\n${lines.join('\n')}` : `${path} was rewritten`;
}

async function describeAttempt(attempt: Attempt, room: number, read: ReadContent): Promise<string> {
  const paths = changedPaths(attempt.before, attempt.after).slice(0, MAX_FILES_SHOWN);
  const diffs = await Promise.all(paths.map((path) => diffOf(attempt, path, read)));
  const failures = attempt.failures.map(({ message }) => message).join(' ');
  return `${clip(diffs.join('\n') || 'No change', room * 0.6)}\nThen: ${takeTokens(failures, room * 0.35)}`;
}

/** The note is ours and not the model's, so it costs no call and holds none of the model's wrong ideas. */
export async function restartStalled(state: RunState, read: ReadContent): Promise<RunEvent[]> {
  const room = summaryRoom(state) * 1.5;
  const byResult = new Map(state.effort.stall.attempts.map((attempt) => [[...attempt.after.values()].join(), attempt]));
  // Those name the builder's tests.
  const attempts = (roleOf(state).isBlind ? [] : [...byResult.values()]).slice(-MAX_ATTEMPTS_SHOWN);
  const tried = await Promise.all(attempts.map((attempt) => describeAttempt(attempt, room / attempts.length, read)));
  const calls = [...new Set(outlineOf(state.context?.messages.slice(1) ?? []).split('\n'))].join('\n');
  return [{ type: 'restarted', summary: (tried.join('\n\n') || clip(calls, room)).toWellFormed(), isStalled: true }];
}
