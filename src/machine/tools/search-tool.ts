import { RE2JS } from 're2js';
import { z } from 'zod';
import { sortedPaths } from '../../run/contents.ts';
import { isWithin } from '../../run/paths.ts';
import { SPEC_PATH, specFitsPrompt } from '../spec-file.ts';
import { linesThatFit } from '../tokens.ts';
import { prefilterFor } from './prefilter.ts';
import { folderNamed, readText } from './read-tools.ts';
import { defineTool, failed, ok } from './tool.ts';

const MAX_MATCHES = 50;
const MAX_MATCH_LENGTH = 200;
const MAX_PATTERN_LENGTH = 500;
const MAX_SEARCH_MS = 5000;
/** How long a search may hold the page's thread at a stretch. */
const SEARCH_SLICE_MS = 30;

/** Of a long line, such as a paragraph, the part around the match. */
function excerptOf(line: string, expression: RE2JS): string {
  if (line.length <= MAX_MATCH_LENGTH) return line;
  const matcher = expression.matcher(line);
  const start = Math.max(0, (matcher.find() ? matcher.start() : 0) - MAX_MATCH_LENGTH * 0.4);
  const end = start + MAX_MATCH_LENGTH;
  return `${start > 0 ? '…' : ''}${line.slice(start, end).toWellFormed()}${end < line.length ? '…' : ''}`;
}

export const searchFiles = defineTool({
  name: 'search_files',
  description: 'Find lines that match a regular expression.',
  group: 'read',
  schema: z.object({ pattern: z.string().min(1), path: z.string().optional() }),
  async run({ pattern, path: folder = '' }, use) {
    if (pattern.length > MAX_PATTERN_LENGTH) return failed(`A pattern has at most ${MAX_PATTERN_LENGTH} characters.`);
    let expression: RE2JS;
    try {
      // RE2 never backtracks, so no pattern takes more than linear time.
      expression = RE2JS.compile(pattern);
    } catch (error) {
      return failed(`${(error as Error).message}. Escape literal symbols; lookaround and backreferences do not work.`);
    }

    const all = [...sortedPaths(use.state.files), ...(specFitsPrompt(use.state) ? [] : [SPEC_PATH])];
    const paths = all.filter((candidate) => isWithin(candidate, folderNamed(folder)));
    const texts = await Promise.all(paths.map((path) => readText(path, use)));
    const mayMatch = prefilterFor(pattern);
    const matches: string[] = [];
    const stopped = (why: string): string => `${linesThatFit(matches, use.room - 30)}\n[${why}: narrow the search.]`;
    const started = Date.now();
    let sliceStarted = started;
    for (const [at, text] of texts.entries()) {
      if (text === null || !mayMatch(text)) continue;
      for (const [index, line] of text
        .replace(/^\uFEFF/, '')
        .split(/\r?\n/)
        .entries()) {
        if (!mayMatch(line)) continue;
        if (expression.test(line)) {
          if (matches.length === MAX_MATCHES) return ok(stopped('There are more matches'));
          matches.push(`${paths[at] ?? ''}:${index + 1}: ${excerptOf(line.trim(), expression)}`);
        }
        if (Date.now() - sliceStarted < SEARCH_SLICE_MS) continue;
        if (Date.now() - started > MAX_SEARCH_MS) return ok(stopped('The search ran out of time'));
        await use.environment.sleep(0, use.environment.signal);
        sliceStarted = Date.now();
      }
    }
    return ok(matches.length > 0 ? linesThatFit(matches, use.room) : 'No line matches.');
  },
  describe: ({ pattern }, { text }) => ({ icon: 'read', title: `Searched for ${pattern}`, detail: text }),
});
