import { runEvent, type RunEvent } from './events.ts';

/** Raise this when stored events change, and upgrade the older ones in `readEvents`. Format 1 is a subset of 2. */
export const RUN_FORMAT = 2;

/** The oldest format that holds these events, so that an ordinary build opens in older releases too. */
export function formatFor(events: readonly RunEvent[]): number {
  const isNew = (event: RunEvent): boolean =>
    'settings' in event
      ? Boolean(event.settings.confinement ?? event.settings.errand)
      : 'by' in event && event.by === 'given';
  return events.some(isNew) ? 2 : 1;
}

export function requireKnownFormat(format: number): void {
  if (format > RUN_FORMAT)
    throw new Error(
      `This run is in format ${format}, from a newer Tabwright; this one reads up to format ${RUN_FORMAT}. Update Tabwright to open it.`,
    );
}

/** The one way in for events, whether they come from the database, a file or a link. */
export function readEvents(format: number, stored: readonly unknown[]): RunEvent[] {
  requireKnownFormat(format);
  return stored.map((value, index) => {
    const parsed = runEvent.safeParse(value);
    if (parsed.success) return parsed.data;
    const [issue] = parsed.error.issues;
    throw new Error(
      `Event ${index + 1} of this run is damaged (${issue?.path.join('.') ?? ''}: ${issue?.message ?? ''}).`,
    );
  });
}
