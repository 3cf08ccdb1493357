// A question about a run. It is answered in a run of its own, of which only the answer and the bill are kept.
import { UNCHECKED_KIND } from '../kinds/index.ts';
import { settle } from '../machine/ask.ts';
import type { Environment } from '../machine/environment.ts';
import { adviser } from '../machine/roles/adviser.ts';
import { wholeSpec } from '../machine/spec-file.ts';
import { whyOverBudget } from '../machine/spending.ts';
import { linesThatFit } from '../machine/tokens.ts';
import { standingsOf } from '../run/acceptance/standing.ts';
import { spentOf } from '../run/cost.ts';
import { MAX_QUESTION_LENGTH } from '../run/dialogue.ts';
import type { EventOf, RunEvent } from '../run/events.ts';
import { withPlace } from '../run/findings.ts';
import { apply } from '../run/fold.ts';
import type { Totals } from '../run/messages.ts';
import { summarise } from '../run/report.ts';
import { DEFAULT_SETTINGS } from '../run/settings.ts';
import { NO_TOTALS, type RunState } from '../run/state.ts';
import { findingsOf } from '../run/verdict.ts';
import { drive } from './drive.ts';
import { Journal } from './journal.ts';

const MAX_EARLIER = 3;

function describeRun({ state, events }: Journal): string {
  const { status, verdict, tests } = summarise(state);
  const earlier = events
    .filter((event) => event.type === 'inquired')
    .filter(({ answer }) => answer)
    .slice(-MAX_EARLIER);
  const { survivors = [] } = state.proof?.mutation ?? {};
  const parts = {
    'Its plan': state.program.map(
      ({ text, outcome, summary }, at) => `${at + 1}. ${text} (${outcome ?? 'to do'}) ${summary}`,
    ),
    'What the checks found': findingsOf(state).map((each) => `${each.severity}: ${withPlace(each)}`),
    'Its requirements': standingsOf(state).map(({ id, text, status: standing }) => `${id}. ${text} (${standing})`),
    'Planted faults that no test caught': survivors.map(
      ({ path, line, replacement }) => `${path}:${line}: part of it became ${replacement}`,
    ),
    'Asked before': earlier.map(({ question, answer }) => `Q: ${question}\nA: ${answer}`),
  };
  const room = state.settings.model.window / 20;
  return [
    `The run is ${verdict ?? status}. ${state.halt?.message ?? ''} ${tests.passed} tests pass, and ${tests.failed} fail.`,
    ...Object.entries(parts).flatMap(([title, lines]) =>
      lines.length > 0 ? `${title}:\n${linesThatFit(lines, room)}` : [],
    ),
  ].join('\n\n');
}

/** A model that is asked a question often just answers it. */
function wordsOf({ context }: RunState): string {
  const last = context?.messages.at(-1);
  return last?.role === 'assistant' && last.calls.length === 0 ? last.text.trim() : '';
}

/** With the request that is under way, as if it were lost. */
const billOf = (state: RunState): Totals => settle(state).reduce(apply, state).totals;

/** `record` adds to the run that is asked about. Throws why there is no answer, unless the user took the question back. */
export async function inquire(
  asked: Journal,
  question: string,
  environment: Omit<Environment, 'record'>,
  record: (event: EventOf<'inquired'>) => Promise<void>,
): Promise<void> {
  const { settings, totals, files } = asked.state;
  if (question.length > MAX_QUESTION_LENGTH)
    throw new Error(`A question has at most ${MAX_QUESTION_LENGTH} characters.`);
  const refusal = whyOverBudget('run', settings, totals);
  if (refusal) throw new Error(refusal);
  const nothing = (): Promise<void> => Promise.resolve();
  const store = {
    create: nothing,
    append: nothing,
    events: () => Promise.resolve<RunEvent[]>([]),
    content: (_: string, hash: string) => asked.read(hash),
  };
  const journal = await Journal.start(store, {
    spec: wholeSpec(asked.state),
    settings: {
      ...DEFAULT_SETTINGS,
      kind: UNCHECKED_KIND.name,
      role: adviser.name,
      model: settings.model,
      stallSeconds: settings.stallSeconds,
      maxCost: settings.maxCost === null ? null : settings.maxCost - spentOf(totals),
      maxCalls: settings.maxCalls === null ? null : settings.maxCalls - totals.unpricedCalls,
    },
    program: [`${describeRun(asked)}\n\nThe user asks:\n${question}`],
    files: [...files],
  });
  let last: { replaces: Totals } | undefined;
  // A request waits for this, so a page that closes loses neither the question nor its cost.
  journal.afterCommit = async ({ events }) => {
    if (!events.some(({ type }) => type === 'sent')) return;
    const pending = billOf(journal.state);
    await record({ type: 'inquired', question, answer: '', totals: NO_TOTALS, pending, ...last });
    last = { replaces: pending };
  };
  await drive(journal, environment, { beforeStep: () => !wordsOf(journal.state) });
  const { program, halt } = journal.state;
  const answer = (wordsOf(journal.state) || (program[0]?.summary ?? '')).toWellFormed();
  const cause =
    halt?.reason === 'budget' ? 'The run’s cap leaves too little for an answer. Raise it first.' : halt?.message;
  if (last) await record({ type: 'inquired', question, answer, totals: billOf(journal.state), ...last });
  if (!answer && !environment.signal.aborted) throw new Error(cause ?? 'The model gave no answer.');
}
