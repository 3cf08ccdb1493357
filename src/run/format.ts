// The one way in for events, whether they come from the database, a file or a link.
import { z } from 'zod';
import { RUN_FORMAT, runEvent, type RunEvent } from './events.ts';
import { upgrader } from './upgrade/index.ts';

const firstEvent = z.object({ format: z.int() });

export function requireKnownFormat(format: number): void {
  if (format > RUN_FORMAT)
    throw new Error(
      `This run is in format ${format}, from a newer Tabwright; this one reads up to format ${RUN_FORMAT}. Update Tabwright to open it.`,
    );
}

/** Any stretch of a log in today's format. */
export function readEvents(stored: readonly unknown[], upgrade = (event: unknown): unknown => event): RunEvent[] {
  return stored.map((value, index) => {
    try {
      return runEvent.parse(upgrade(value));
    } catch (error) {
      const issue = error instanceof z.core.$ZodError ? error.issues[0] : undefined;
      if (!issue) throw error;
      const cause = `${issue.path.join('.')}: ${issue.message}`;
      throw new Error(`Event ${index + 1} of this run is damaged (${cause}).`, { cause: error });
    }
  });
}

/** Of the log that begins with this event. Formats 1 to 3 did not name themselves, and each is a subset of the next. */
export const formatOf = (first: unknown): number => firstEvent.safeParse(first).data?.format ?? 3;

/** A whole log in any format. */
export function readLog(stored: readonly unknown[]): RunEvent[] {
  const format = formatOf(stored[0]);
  requireKnownFormat(format);
  const toFormat4 = format < 4 ? upgrader() : (event: unknown): unknown => event;
  // Format 5 only adds events and fields.
  const upgrade = (event: unknown): unknown => {
    const upgraded = toFormat4(event);
    return event === stored[0] && formatOf(upgraded) === 4 ? { ...(upgraded as object), format: RUN_FORMAT } : upgraded;
  };
  return readEvents(stored, upgrade);
}
