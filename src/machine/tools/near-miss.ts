// When a call misses, show the model what is really there.
import { closest, distance } from 'fastest-levenshtein';
import type { FileTree } from '../../run/contents.ts';

const COMPARED_LENGTH = 120;
const MAX_LINES_COMPARED = 30;

export function noSuchFile(path: string, files: FileTree): string {
  const wanted = path.slice(-COMPARED_LENGTH);
  const nearest = files.size > 0 ? closest(wanted, [...files.keys()]) : null;
  const isNear = nearest !== null && distance(wanted, nearest) <= Math.max(wanted.length, nearest.length) / 2;
  return isNear ? `no such file (the nearest is ${nearest})` : 'no such file';
}

/** The lines of `text` that are most like `wanted`. */
export function nearestText(text: string, wanted: string): string {
  const comparable = (line: string): string => line.trim().slice(0, COMPARED_LENGTH);
  const lines = text.split('\n');
  const wantedLines = wanted.trim().split('\n');
  const sought = wantedLines.slice(0, MAX_LINES_COMPARED).map(comparable);
  const present = lines.map(comparable);

  let best = { start: 0, distance: Infinity };
  for (let start = 0; start < lines.length && best.distance > 0; start++) {
    let total = 0;
    for (let offset = 0; offset < sought.length && total < best.distance; offset++)
      total += distance(sought[offset] ?? '', present[start + offset] ?? '');
    if (total < best.distance) best = { start, distance: total };
  }
  const shown = lines.slice(best.start, best.start + wantedLines.length);
  return `The nearest text starts at line ${best.start + 1}:\n${shown.join('\n')}`;
}
