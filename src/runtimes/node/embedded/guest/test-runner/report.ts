// Turns what the runner sees into results, with the ids that `Executor` describes.
import { inspect, stripVTControlCharacters } from 'node-inspect-extracted';
import type { TestResult } from '../../../../../run/check.ts';
import { positionOf } from '../../../modules/evaluate.ts';
import { PROJECT } from '../../../modules/paths.ts';
import { hasEnded } from '../life.ts';
import { withoutOwnFrames } from '../stack.ts';
import { Suite } from './members.ts';
import type { Member, Observer } from './tree.ts';

const MAX_MESSAGE = 300;
const MAX_OUTPUT = 4000;

type Place = Pick<TestResult, 'id' | 'path' | 'line'>;
export type Notice = { running: Place | null } | { result: TestResult };

function tidy(text: string): string {
  return withoutOwnFrames(stripVTControlCharacters(text))
    .replaceAll(`file://${PROJECT}/`, '')
    .replaceAll(`${PROJECT}/`, '')
    .trim();
}

function oneLine(text: string): string {
  return tidy(text).replaceAll(/\s+/g, ' ').slice(0, MAX_MESSAGE);
}

function describeFailure(cause: unknown): Partial<TestResult> {
  if (typeof cause === 'string') return { message: oneLine(cause) };
  const isError = cause instanceof Error;
  const message = oneLine(isError ? `${cause.name}: ${cause.message}` : inspect(cause));
  return { message, detail: tidy(isError && cause.stack ? cause.stack : inspect(cause)), ...positionOf(cause) };
}

export class FileReport implements Observer {
  readonly #idCounts = new Map<string, number>();
  #output = '';
  #hasFailedTest = false;

  constructor(
    private readonly path: string,
    private readonly notify: (notice: Notice) => void,
    private readonly only?: readonly string[],
  ) {}

  wants(names: string[]): boolean {
    const id = [this.path, ...names].join('::');
    const isKin = (other: string): boolean => other.startsWith(id) || id.startsWith(`${other}::`);
    return this.only?.some(isKin) ?? true;
  }

  print(text: string): void {
    this.#output = (this.#output + text).slice(-MAX_OUTPUT);
  }

  /** Null stands for the file itself. */
  started(member: Member | null): void {
    this.notify({ running: this.#placeOf(member) });
  }

  ended(member: Member): void {
    if (hasEnded()) return;
    this.started(member.parent);
    if (member instanceof Suite && !member.skip && !member.failure) return;
    const place = this.#placeOf(member);
    const count = (this.#idCounts.get(place.id) ?? 0) + 1;
    this.#idCounts.set(place.id, count);
    if (count > 1) place.id += ` (${count})`;

    const { skip, todo, failure, failedChildren } = member;
    const reason = [skip, todo].find((each) => typeof each === 'string');
    if (member.isExcused) {
      this.notify({ result: { ...place, outcome: 'skipped', ...(reason && { message: oneLine(reason) }) } });
    } else if (member.hasFailed) {
      this.#hasFailedTest = true;
      const cause = failure ? failure.cause : `${failedChildren} of its subtests failed`;
      this.notify({ result: { ...place, outcome: 'failed', ...describeFailure(cause) } });
    } else this.notify({ result: { ...place, outcome: 'passed' } });
  }

  exited(code: number): void {
    if (code === 0 || this.#hasFailedTest) return;
    const detail = tidy(this.#output);
    const message = oneLine(/^\w*Error\b.*/m.exec(detail)?.[0] ?? `The process ended with exit code ${code}`);
    this.notify({
      result: { ...this.#placeOf(null), ...positionOf(this.#output), outcome: 'failed', message, detail },
    });
  }

  #placeOf(member: Member | null): Place {
    const position = member?.parent ? member.position : null;
    return { id: [this.path, ...(member?.names ?? [])].join('::'), path: this.path, line: null, ...position };
  }
}

/** For a test file that is run as a script. */
export function printingReport(write: (text: string) => void): Observer {
  return new FileReport('', (notice) => {
    if (!('result' in notice)) return;
    const { id, outcome, message, detail = message } = notice.result;
    write(`${outcome}: ${id.slice('::'.length)}\n${detail ? `${detail}\n` : ''}`);
  });
}
