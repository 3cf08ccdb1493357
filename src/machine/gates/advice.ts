// How gates word things for the model.
import { withPlace, type Finding } from '../../run/findings.ts';
import { linesThatFit } from '../tokens.ts';

/** For a gate's `refusal`: the findings, and then what to do about them. */
export const advising =
  (advice: string) =>
  (findings: readonly Finding[], room: number): string =>
    `${linesThatFit(findings.map(withPlace), room)}\n${advice}`;

/** For a gate's `warning`, where the model can do nothing with its notes. */
export const silent = (): string => '';
