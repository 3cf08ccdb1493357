// The editor's search across files.
import { isBinary } from '../run/binary.ts';
import { sortedPaths, type FileTree, type ReadContent } from '../run/contents.ts';

export const MAX_MATCHES = 1000;
/** Of a line, on each side of the match. */
const AROUND = { before: 20, after: 100 };

export interface Match {
  path: string;
  line: number;
  /** What is before it on its line, itself, and what is after it. */
  parts: [string, string, string];
}

/** One match for each line. A query with a capital letter is matched by case. */
export async function findInFiles(
  query: string,
  files: FileTree,
  read: ReadContent,
  signal: AbortSignal,
): Promise<Match[]> {
  const pattern = new RegExp(
    query.replaceAll(/[\\^$.*+?()[\]{}|/]/g, '\\$&'),
    query === query.toLowerCase() ? 'i' : '',
  );
  const matches: Match[] = [];
  for (const path of sortedPaths(files)) {
    signal.throwIfAborted();
    const text = await read(files.get(path) ?? '');
    if (isBinary(text) || !pattern.test(text)) continue;
    for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
      const { 0: found, index: at = 0 } = pattern.exec(line) ?? {};
      if (!found) continue;
      const lead = line.slice(0, at).trimStart();
      const before = lead.length > AROUND.before ? `…${lead.slice(-AROUND.before)}` : lead;
      const after = line.slice(at + found.length, at + found.length + AROUND.after);
      if (matches.push({ path, line: index + 1, parts: [before, found, after] }) === MAX_MATCHES) return matches;
    }
  }
  return matches;
}
