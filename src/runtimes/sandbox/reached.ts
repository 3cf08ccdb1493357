// Which of a project's code its passing tests ran.
import { z } from 'zod';

/** First line, last line, first column, end column. */
export const span = z.tuple([z.int(), z.int(), z.int(), z.int()]);
export type Span = z.infer<typeof span>;

/** A large suite sends many and few files are ever asked about, so a file's are parsed only then. */
export const reached = z.record(z.string(), z.unknown());
export type Reached = z.infer<typeof reached>;

const fileReached = z.object({
  ran: z.array(span),
  raised: z.array(span),
  /** Calls that only ever went to a mock. */
  mocked: z.array(span),
});
export type FileReached = z.infer<typeof fileReached>;

export function reachedIn(all: Reached | undefined, path: string): FileReached {
  return fileReached.safeParse(all?.[path]).data ?? { ran: [], raised: [], mocked: [] };
}

const compare = (line: number, column: number, otherLine: number, otherColumn: number): number =>
  line - otherLine || column - otherColumn;

const overlap = (a: Span, b: Span): boolean =>
  compare(a[0], a[2], b[1], b[3]) < 0 && compare(b[0], b[2], a[1], a[3]) < 0;

/** An expression's last step ends where it does. One that began earlier is of something around it, such as `a or …`. */
export function wasTried({ ran }: FileReached, code: Span): boolean {
  return ran.some(
    (step) => step[1] === code[1] && step[3] === code[3] && compare(step[0], step[2], code[0], code[2]) >= 0,
  );
}

export function hasWorked(file: FileReached, code: Span): boolean {
  return wasTried(file, code) && ![...file.raised, ...file.mocked].some((step) => overlap(step, code));
}
