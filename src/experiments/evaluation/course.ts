// The course of a run, as the paper's charts show it. Time is counted in model calls.
import { countTests } from '../../run/check.ts';
import type { RunEvent } from '../../run/events.ts';

export interface Course {
  calls: number;
  accesses: { call: number; path: string; kind: 'read' | 'written' | 'deleted' }[];
  checks: { call: number; passed: number; failed: number; errors: number }[];
  /** Each request with its reply. `context` numbers the contexts, so that a line can break between two. */
  sizes: { call: number; tokens: number; context: number }[];
  /** The first call of each instruction after the first, and of each context that replaced a full one. */
  instructions: number[];
  restarts: number[];
}

export function courseOf(events: readonly RunEvent[]): Course {
  const course: Course = { calls: 0, accesses: [], checks: [], sizes: [], instructions: [], restarts: [] };
  let [context, isRestart] = [0, false];
  for (const event of events) {
    if (event.type === 'replied' || event.type === 'reviewed') course.calls++;
    const call = course.calls;
    if (event.type === 'replied')
      course.sizes.push({
        call,
        context,
        tokens: event.usage ? event.usage.input + event.usage.output : event.estimate,
      });
    else if (event.type === 'answered')
      for (const path of event.viewed ?? []) course.accesses.push({ call, path, kind: 'read' });
    else if (event.type === 'changed' && event.by !== 'given')
      for (const { path, hash } of event.files)
        course.accesses.push({ call, path, kind: hash ? 'written' : 'deleted' });
    else if (event.type === 'checked') {
      const { passed, failed } = countTests(event.report);
      const { lint, lintSetAside = 0 } = event.report;
      course.checks.push({ call, passed, failed, errors: lint.length + lintSetAside });
    } else if (event.type === 'restarted') isRestart = true;
    else if (event.type === 'opened') {
      if (context++ > 0) course[isRestart ? 'restarts' : 'instructions'].push(call + 1);
      isRestart = false;
      for (const path of event.viewed ?? []) course.accesses.push({ call: call + 1, path, kind: 'read' });
    }
  }
  return course;
}
