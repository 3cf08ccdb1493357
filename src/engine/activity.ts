// The log as a list that a person can read.
import { describeCall } from '../machine/calls.ts';
import { describeMutation } from '../run/acceptance/findings.ts';
import { standingsOf } from '../run/acceptance/standing.ts';
import { countPreexisting, countTests, hasFailures, type CheckReport } from '../run/check.ts';
import type { EventOf, RunEvent } from '../run/events.ts';
import { apply } from '../run/fold.ts';
import type { ToolCall } from '../run/messages.ts';
import { plural } from '../util/plural.ts';
import { labelsWithin } from '../run/findings.ts';
import { BUILDER } from '../run/settings.ts';
import { currentInstruction, initialState, numberOf, type RunState } from '../run/state.ts';

const MAX_TITLE_LENGTH = 300;

export interface ActivityItem {
  /** The length of the log just after it happened. */
  at: number;
  kind: 'heading' | 'said' | 'read' | 'write' | 'run' | 'check' | 'done' | 'restart' | 'alert' | 'user';
  title: string;
  tone?: 'good' | 'warn' | 'bad';
  detail?: string;
}
type Described = Omit<ActivityItem, 'at'> | null;

export function describeCounts(report: CheckReport): string {
  const { passed, failed, skipped } = countTests(report);
  const parts = [
    report.tests.length === 0 ? 'No tests' : `${passed} passed`,
    failed > 0 && `${failed} failed`,
    skipped > 0 && `${skipped} skipped`,
    report.lint.length > 0 && plural(report.lint.length, 'lint error'),
  ];
  const { tests, lint } = countPreexisting(report);
  const share = hasFailures(report) ? `${tests + lint} of them` : 'all';
  return parts.filter(Boolean).join(', ') + (tests + lint > 0 ? ` (${share} from before the run)` : '');
}

function describeAnswer(call: ToolCall, answer: EventOf<'answered'>): Described {
  const line = describeCall(call, answer);
  return (
    line && {
      kind: line.icon,
      tone: answer.outcome === 'ok' ? undefined : 'warn',
      title: line.title,
      detail: line.detail,
    }
  );
}

function describeCompletion({ by, summary, accepted = [] }: EventOf<'completed'>, number: number): Described {
  if (by === 'strategy')
    return { kind: 'restart', tone: 'warn', title: 'The context was full, which ends the instruction in this method' };
  const caveats = labelsWithin(accepted);
  const title = [`Completed step ${number}`, ...caveats].join(', ');
  const detail = [summary, ...accepted.map(({ message }) => message)].join('\n');
  return { kind: 'done', tone: caveats.length > 0 ? 'warn' : 'good', title, detail };
}

function describeBaseline({ tests, paths, aborted }: EventOf<'baselined'>): Described {
  const subject = paths.length === 0 ? 'The project’s own tests' : `${plural(paths.length, 'test file')}, as imported`;
  const result = aborted ?? describeCounts({ tests, lint: [], aborted, notes: [] });
  return {
    kind: 'check',
    tone: aborted === null ? undefined : 'warn',
    title: `${subject}: ${result}`,
    detail: paths.join('\n') || undefined,
  };
}

function describeReview({ path, review, request }: EventOf<'reviewed'>): Described {
  if (!review) return { kind: 'alert', tone: 'warn', title: `The review of ${path} could not be read` };
  const found = review.contradictions.map(({ quote, reason }) => `“${quote}” ${reason}`);
  const title = `Reviewed ${path}: ${found.length > 0 ? plural(found.length, 'contradiction') : 'consistent'}`;
  const detail = [
    ...found,
    'Facts noted:',
    ...review.facts.map((fact) => `- ${fact}`),
    '',
    'It was sent:',
    request,
  ].join('\n');
  return { kind: 'read', tone: found.length > 0 ? 'warn' : undefined, title, detail };
}

function describeExamination(event: EventOf<'examined'>, before: RunState): Described {
  const examined = new Set(event.claims.map(({ requirement }) => requirement));
  const own = standingsOf(apply(before, event)).filter(({ id }) => examined.has(id));
  const failing = own.filter(({ status }) => status === 'failing');
  const rulings = (event.rulings ?? []).map(
    ({ test, ruling }) => `${ruling === 'upheld' ? 'Upheld' : 'Amended'} ${test}`,
  );
  const title =
    rulings.join('; ') || `Examined ${plural(own.length, 'requirement')}: ${failing.length || 'none'} failing`;
  const detail = failing.map(({ id, reason }) => `${id}. ${reason}`).join('\n');
  return { kind: 'check', tone: failing.length > 0 ? 'bad' : undefined, title, detail: detail || undefined };
}

function describeProof(state: RunState): Described {
  const [all, { mutation, obstacle = '' } = {}] = [standingsOf(state), state.proof ?? undefined];
  const proven = all.filter(({ status }) => status === 'proven').length;
  const title = `${proven} of ${plural(all.length, 'requirement')} proven. ${mutation ? describeMutation(mutation) : obstacle}`;
  return { kind: 'check', tone: proven === all.length ? 'good' : 'warn', title };
}

function describeReply({ reply }: EventOf<'replied'>, before: RunState): Described {
  if (before.context?.summarising) return null;
  if (reply.cutOff)
    return { kind: 'alert', tone: 'warn', title: 'The reply was cut off at the output limit; nothing was written' };
  const text = reply.text.trim();
  if (!text)
    return reply.calls.length > 0 ? null : { kind: 'alert', tone: 'warn', title: 'The model gave an empty reply' };
  return { kind: 'said', title: text, detail: text.length > MAX_TITLE_LENGTH ? text : undefined };
}

function describeInquiry({ question, answer, pending, replaces }: EventOf<'inquired'>): Described {
  // Earlier releases stored a question only with its answer.
  if (!replaces)
    return { kind: 'user', title: `Asked: ${question}`, detail: pending ? undefined : answer || 'No answer came.' };
  if (pending) return null;
  return answer
    ? { kind: 'said', title: `Answered: ${question}`, detail: answer }
    : { kind: 'alert', tone: 'warn', title: `No answer came: ${question}` };
}

function describe(event: RunEvent, before: RunState): Described {
  const number = before.current + 1;
  const instruction = currentInstruction(before);
  const byUser = (title: string, detail?: string): Described => ({ kind: 'user', title, detail });
  switch (event.type) {
    case 'opened':
      if (before.effort.progress !== null) return null;
      return {
        kind: 'heading',
        title:
          before.phase === 'planning'
            ? 'Planning'
            : `Step ${number} of ${before.program.length}${instruction?.about ? `: ${instruction.text.replace(/\.$/, '')}` : ''}`,
      };
    case 'planned': {
      if (before.settings.role !== BUILDER || event.by === 'machine') return null;
      const size = plural(event.instructions.length, 'step');
      const texts = (all: readonly { text: string }[]): string => JSON.stringify(all.map(({ text }) => text));
      if (before.phase === 'approval' && texts(event.instructions) === texts(before.program.slice(before.current)))
        return byUser('Approved the plan');
      return event.by === 'user'
        ? byUser(`Plan set by hand: ${size} to go`)
        : { kind: 'done', title: `Planned ${size}` };
    }
    case 'required': {
      const detail = event.requirements.map(({ id, text }) => `${id}. ${text}`).join('\n');
      const size = plural(event.requirements.length, 'requirement');
      return event.by === 'user'
        ? byUser(`Requirements set by hand: ${size}`, detail)
        : { kind: 'done', title: `Listed ${size}`, detail };
    }
    case 'examined':
      return describeExamination(event, before);
    case 'struck':
      return byUser(`Struck ${event.tests.join(', ')}`);
    case 'proved':
      return describeProof(apply(before, event));
    case 'replied':
      return describeReply(event, before);
    case 'answered':
      return before.context?.pending[0] ? describeAnswer(before.context.pending[0], event) : null;
    case 'checked': {
      const tone = hasFailures(event.report) ? 'bad' : countTests(event.report).passed > 0 ? 'good' : undefined;
      return { kind: 'check', tone, title: event.report.aborted ?? describeCounts(event.report) };
    }
    case 'completed':
      return describeCompletion(event, number);
    case 'baselined':
      return describeBaseline(event);
    case 'reviewed':
      return describeReview(event);
    case 'evaluated':
      return byUser(event.features ? `Features judged by ${event.features.judge}` : 'Measured the code and its tests');
    case 'restarted':
      return {
        kind: 'restart',
        title: event.isStalled
          ? 'No progress; restarted with a list of what was tried'
          : 'The model’s memory was full; restarted from its notes',
        detail: event.summary || undefined,
      };
    case 'repeated':
      return { kind: 'alert', tone: 'warn', title: `The same ${event.what} three times running; told the model` };
    case 'faulted':
      if (event.waitMs === null && event.kind !== 'overflow' && event.kind !== 'lost')
        return event.kind === 'stopped' ? byUser('Stopped in mid-reply') : null;
      return { kind: 'alert', tone: 'warn', title: event.message };
    case 'halted':
      return { kind: 'alert', tone: event.reason === 'error' ? 'bad' : 'warn', title: `Paused. ${event.message}` };
    case 'changed':
      if (event.by === 'given') return byUser(`Began with ${plural(event.files.length, 'file')}`);
      return event.by === 'user' ? byUser(`Changed by hand: ${event.files.map((file) => file.path).join(', ')}`) : null;
    case 'hinted':
      return byUser(`Hint: ${event.text}`);
    case 'requested':
      return byUser(`Follow-up: ${event.text}`);
    case 'questioned':
      return {
        kind: 'said',
        title: `Asked you ${plural(event.questions.length, 'question')}`,
        detail: event.questions.join('\n'),
      };
    case 'clarified':
      return byUser('Answered the planner’s questions', event.answers.filter(Boolean).join('\n') || undefined);
    case 'inquired':
      return describeInquiry(event);
    case 'locked':
      return byUser(`${event.locked ? 'Locked' : 'Unlocked'} ${event.path}`);
    case 'skipped':
      return event.by === 'machine'
        ? {
            kind: 'alert',
            tone: 'warn',
            title: `Step ${number} got no usable answer, and was skipped${event.undoes ? ' and undone' : ''}`,
          }
        : byUser(`Skipped step ${number}`);
    case 'rolledBack':
      return byUser(
        `Rolled back to before step ${numberOf(before, event.instruction)}${event.plansAfter ? '. The follow-up is planned when the plan has run again' : ''}`,
      );
    case 'forked':
      return byUser(
        `Forked here, with ${event.settings.model.model}${event.fromReceived ? '. All above is the sender’s' : ''}`,
      );
    case 'condensed':
      return byUser('Shared with its files alone, without their history');
    case 'configured': {
      const { model } = event.settings.model;
      return byUser(model === before.settings.model.model ? 'Settings changed' : `Model changed to ${model}`);
    }
    default:
      return null;
  }
}

/** Reads each event once, however often it is asked. */
export class ActivityFeed {
  readonly #items: ActivityItem[] = [];
  #state: RunState | null = null;
  #read = 0;

  update(events: readonly RunEvent[]): readonly ActivityItem[] {
    for (const event of events.slice(this.#read)) {
      const at = ++this.#read;
      if (event.type === 'started') this.#state = initialState(event);
      else if (this.#state) {
        const item = describe(event, this.#state);
        const isLong = item !== null && item.title.length > MAX_TITLE_LENGTH;
        if (item)
          this.#items.push({
            ...item,
            at,
            ...(isLong && { title: `${item.title.slice(0, MAX_TITLE_LENGTH)}…`, detail: item.detail ?? item.title }),
          });
        this.#state = apply(this.#state, event);
      }
    }
    return this.#items;
  }
}
