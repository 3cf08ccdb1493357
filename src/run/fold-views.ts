// The part of the fold that knows how much of the user's files the model has been shown.
import type { EventOf } from './events.ts';
import type { RunState, View } from './state.ts';

type Lines = readonly (readonly [from: number, to: number])[];

const ALL: Lines = [[1, Infinity]];

export function viewsIn({ viewed = [], parts = [] }: Pick<EventOf<'answered'>, 'viewed' | 'parts'>): View[] {
  return viewed.map((path) => parts.find((part) => part.path === path) ?? { path, from: 1, to: null });
}

function merged(lines: Lines): Lines {
  const result: [number, number][] = [];
  for (const [from, to] of lines.toSorted((a, b) => a[0] - b[0])) {
    const last = result.at(-1);
    if (last && from <= last[1] + 1) last[1] = Math.max(last[1], to);
    else result.push([from, to]);
  }
  return result;
}

/** A view counts once the model has received it, which is when it next replies. */
export function receiveViews(state: RunState): RunState {
  if (state.viewing.length === 0) return state;
  const [linesSeen, handEdited] = [new Map(state.linesSeen), new Set(state.handEdited)];
  for (const { path, from, to } of state.viewing) {
    linesSeen.set(path, merged([...(linesSeen.get(path) ?? []), [from, to ?? Infinity]]));
    handEdited.delete(path);
  }
  return { ...state, viewing: [], linesSeen, handEdited };
}

export function hasSeenAllOf({ linesSeen }: RunState, path: string): boolean {
  const [from, to] = linesSeen.get(path)?.[0] ?? [];
  return from !== undefined && from <= 1 && to === Infinity;
}

export function afterChange(state: RunState, { files, by }: EventOf<'changed'>): RunState {
  if (by === 'given') return state;
  const paths = new Set(files.map(({ path }) => path));
  const linesSeen = new Map(state.linesSeen);
  // After an edit, the numbers of the lines that were seen no longer hold.
  for (const path of paths)
    if (by === 'model' && (hasSeenAllOf(state, path) || !state.files.has(path))) linesSeen.set(path, ALL);
    else linesSeen.delete(path);
  if (by === 'model') return { ...state, linesSeen };
  const isKept = (path: string): boolean => !files.some((file) => file.path === path && file.hash === null);
  return {
    ...state,
    linesSeen,
    handEdited: new Set([...state.handEdited, ...paths].filter(isKept)),
    viewing: state.viewing.filter(({ path }) => !paths.has(path)),
  };
}
