// A project's own instructions for coding agents (agents.md).
import { isBinary } from '../run/binary.ts';
import type { ReadContent } from '../run/contents.ts';
import type { RunState } from '../run/state.ts';
import { listed } from '../util/listed.ts';
import { plainTextOf } from '../util/text-of.ts';
import { clip, fitsIn } from './tokens.ts';
import { allowedWindow } from './window.ts';

const NAME = /(^|\/)agents\.md$/i;
const MAX_NAMED = 20;

export async function describeAgentsFiles(state: RunState, read: ReadContent): Promise<string[]> {
  const paths = [...state.files.keys()].filter((path) => NAME.test(path)).sort();
  const [top, nested] = [paths.find((path) => !path.includes('/')), paths.filter((path) => path.includes('/'))];
  const stored = top ? await read(state.files.get(top) ?? '') : '';
  const [text, room] = [isBinary(stored) ? '' : plainTextOf(stored).trim(), allowedWindow(state) / 8];
  const rest = fitsIn(text, room) ? '' : ' View the rest of it before you begin.';
  return [
    ...(text
      ? [
          `The project's ${top} follows. Keep to it where your tools and the rules above allow.${rest}\n<agents>\n${clip(text, room)}\n</agents>`,
        ]
      : []),
    ...(nested.length > 0
      ? [`Before you change a file in one of their folders, view ${listed(nested, MAX_NAMED)}.`]
      : []),
  ];
}
