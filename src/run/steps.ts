import type { RunEvent } from './events.ts';

/** A run is created together with the files and the plan that it is given. */
function isPartOfStart(event: RunEvent | undefined): boolean {
  return event?.type === 'started' || event?.type === 'imported' || (event?.type === 'changed' && event.by === 'given');
}

/** Whether an event was committed together with the one before it, so that a log may not be cut between them. */
function continuesStep(event: RunEvent, before: RunEvent | undefined): boolean {
  // A request belongs with whatever became of it.
  if (before?.type === 'sent') return true;
  switch (event.type) {
    case 'changed':
      return event.by !== 'user' || before?.type === 'struck';
    case 'required':
      return event.by !== 'user';
    case 'planned':
      return event.by === 'user' ? isPartOfStart(before) : event.by !== 'machine';
    case 'imported':
    case 'refused':
    case 'questioned':
    case 'examined':
    case 'disputed':
    case 'completed':
    case 'condensed':
      return true;
    case 'outdated':
      return before?.type === 'locked';
    case 'opened':
      return before?.type === 'briefed';
    case 'restarted':
      return before?.type === 'replied';
    case 'halted':
      return before?.type === 'faulted';
    case 'told':
      return before?.type === 'repeated';
    default:
      return false;
  }
}

/** Whether the first `length` events make up whole steps. */
export function endsStep(events: readonly RunEvent[], length: number): boolean {
  const next = events[length];
  return next === undefined || !continuesStep(next, events[length - 1]);
}

/** The hash of every version of every file, in the order written. */
export function hashesIn(events: readonly RunEvent[]): string[] {
  const changes = events.flatMap((event) => (event.type === 'changed' ? event.files : []));
  return [...new Set(changes.flatMap(({ hash }) => hash ?? []))];
}
