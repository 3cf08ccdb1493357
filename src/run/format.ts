import { runEvent, type RunEvent } from './events.ts';
import { isCode } from './settings.ts';

/** Raise this when stored events change, and upgrade the older ones in `readEvents`. Each is a subset of the next. */
export const RUN_FORMAT = 3;

const EVENTS_OF_3: RunEvent['type'][] = ['imported', 'baselined', 'reviewed', 'evaluated'];

function formatOf(event: RunEvent): number {
  if (!('settings' in event))
    return EVENTS_OF_3.includes(event.type) ? 3 : 'by' in event && event.by === 'given' ? 2 : 1;
  const { domain, custom, strategy, confinement, errand } = event.settings;
  if (!isCode(domain) || custom || strategy || errand?.repliesEach) return 3;
  return (confinement ?? errand) ? 2 : 1;
}

/** The oldest format that holds these events, so that an ordinary build opens in older releases too. */
export function formatFor(events: readonly RunEvent[]): number {
  return events.reduce((format, event) => Math.max(format, formatOf(event)), 1);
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
