import * as acceptance from './acceptance/fold.ts';
import { withAnswers, withBill } from './dialogue.ts';
import type { RunEvent } from './events.ts';
import * as conversation from './fold-conversation.ts';
import * as origin from './fold-origin.ts';
import * as program from './fold-program.ts';
import { NO_STALL, withoutStall } from './fold-progress.ts';
import { initialState, NO_STREAK, type RunState } from './state.ts';

/** The state after one more event. Pure, and its cost does not depend on the length of the log. */
export function apply(state: RunState, event: RunEvent): RunState {
  switch (event.type) {
    case 'started':
      throw new Error('A run starts only once.');
    case 'briefed':
      return { ...state, brief: event.brief };
    case 'opened':
      return conversation.open(program.beginInstruction(state), event);
    case 'sent':
      return { ...state, inFlight: event };
    case 'replied':
      return conversation.addReply(state, event);
    case 'faulted':
      return conversation.addFault(state, event);
    case 'answered':
      return conversation.addAnswer(state, event);
    case 'told':
      return conversation.tell(state, event);
    case 'summarising':
      return conversation.askForSummary(state, event);
    case 'restarted': {
      const isSummaryOfStall = event.isStalled ?? false;
      const stall = { ...state.effort.stall, hasRestarted: state.effort.stall.hasRestarted || isSummaryOfStall };
      return { ...withSetback(state, { progress: event.summary, isSummaryOfStall, stall }), context: null };
    }
    case 'repeated':
      return withSetback(state, { repeats: state.effort.repeats + 1, sameCall: NO_STREAK, sameFailure: NO_STREAK });
    case 'refused':
      return withSetback(state, { warned: new Map(state.effort.warned).set(event.kind, event.warned) });
    case 'hinted':
      return withoutStall({ ...state, effort: { ...state.effort, hints: [...state.effort.hints, event.text] } });
    case 'planned':
      return program.replaceRemaining({ ...state, title: state.title ?? event.title ?? null }, event);
    case 'questioned': {
      const asked = { request: state.followUps.length, questions: event.questions, answers: null };
      return { ...state, clarifications: [...state.clarifications, asked], context: null };
    }
    case 'clarified':
      return withoutStall({ ...state, clarifications: withAnswers(state.clarifications, event.answers) });
    case 'inquired':
      return { ...state, totals: withBill(state.totals, event) };
    case 'required':
      return acceptance.setRequirements(state, event);
    case 'examined':
      return acceptance.addExamination(state, event);
    case 'disputed':
      return acceptance.addDispute(state, event);
    case 'struck':
      return acceptance.strike(state, event);
    case 'proved':
      return { ...state, proof: event.proof };
    case 'changed':
      return program.changeFiles(state, event);
    case 'imported':
      return origin.markOrigin(state, event);
    case 'baselined':
      return origin.addBaseline(state, event);
    case 'reviewed':
      return conversation.addReview(state, event);
    case 'evaluated': {
      const { measures = state.evaluation.measures, features = state.evaluation.features } = event;
      return { ...state, evaluation: { measures, features }, lastJudged: acceptance.afterJudging(state, event) };
    }
    case 'checked':
      return program.addCheck(state, event);
    case 'outdated':
      return { ...state, checkIsCurrent: false, proof: state.proof?.mutation ? state.proof : null };
    case 'completed':
      return program.complete(state, event);
    case 'skipped':
      return program.skip(state, event);
    case 'rolledBack':
      return program.rollBack(state, event);
    case 'requested':
      return program.followUp(state, event);
    case 'locked':
      return program.setLock(state, event);
    case 'configured':
      return program.configure(state, event);
    case 'forked':
      return program.fork(state, event);
    case 'condensed':
      return program.restore(state, event);
    case 'halted':
      return {
        ...state,
        halt: { reason: event.reason, fault: event.fault, message: event.message },
        retry: null,
        inFlight: null,
      };
    case 'resumed': {
      const fresh = state.halt?.reason === 'stuck' && { setbacks: 0, stall: NO_STALL };
      const effort = { ...state.effort, ...fresh, idleReplies: 0, overflowsRunning: 0 };
      return { ...state, halt: null, effort, unreadReviews: 0, planWindow: null };
    }
  }
}

function withSetback(state: RunState, changes: Partial<RunState['effort']>): RunState {
  return { ...state, effort: { ...state.effort, ...changes, setbacks: state.effort.setbacks + 1 } };
}

export function fold(events: readonly RunEvent[]): RunState {
  const first = events[0];
  if (first?.type !== 'started') throw new Error('The log does not begin with the start of a run.');
  return events.slice(1).reduce(apply, initialState(first));
}
