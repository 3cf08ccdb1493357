// How a run's list of requirements grows.
import { MAX_IN_RUN, MAX_REQUIREMENTS, type Requirement } from '../../run/acceptance/shapes.ts';
import type { RunState } from '../../run/state.ts';
import { readRequirements } from './from-spec.ts';

type Listed = Pick<RunState, 'requirements' | 'retired'>;

export const latestRequest = ({ spec, followUps }: RunState): string => followUps.at(-1) ?? spec;

export const highestNumber = ({ requirements, retired }: Listed): number =>
  Math.max(0, ...[...requirements, ...retired].map(({ id }) => id));

/** The list with those of one more request. `given` is the planner's reading of it, which a plain list does not need. */
export function withRequest(listed: Listed, request: string, given: readonly string[] = []): Requirement[] {
  const { requirements: own, form } = readRequirements(request);
  const fresh: typeof own = form === 'list' || given.length === 0 ? own : given.map((text) => ({ text }));
  const known = new Set(listed.requirements.map(({ text }) => text));
  let last = highestNumber(listed);
  const added = fresh
    .filter(({ text }) => !known.has(text) && known.add(text))
    .map(({ text, number = 0 }) => ({ id: (last = Math.max(last + 1, number)), text }));
  return [...listed.requirements, ...added.slice(0, MAX_REQUIREMENTS)].slice(0, MAX_IN_RUN);
}

/** For a run that was planned without a list. */
export const listOfRequests = ({ spec, followUps }: RunState): Requirement[] =>
  [spec, ...followUps].reduce<Requirement[]>(
    (requirements, request) => withRequest({ requirements, retired: [] }, request),
    [],
  );
