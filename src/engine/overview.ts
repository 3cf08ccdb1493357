// What a finished project is, and how it is started, for someone who has not read it.
import { lexer, type Token } from 'marked';
import type { Kind } from '../kinds/kind.ts';
import { isBinary } from '../run/binary.ts';
import type { ReadContent } from '../run/contents.ts';
import type { RunState } from '../run/state.ts';
import { TOO_DEEP } from '../util/markdown-depth.ts';
import { plainTextOf } from '../util/text-of.ts';

const MAX_README = 4000;
const PORT = '8000';

export interface Overview {
  /** A few sentences. */
  built: string[];
  readme: string | null;
  /** Null for a project that is not started, or whose owner knows how. */
  commands: { install: string; start: string[]; test: string } | null;
}

const wordsOf = (token: Token): string =>
  'tokens' in token && token.tokens ? token.tokens.map(wordsOf).join('') : 'text' in token ? String(token.text) : '';

/** The paragraph under its title, unless that is already about how to run it. */
function openingOf(readme: string): string[] {
  const start = plainTextOf(readme.slice(0, MAX_README));
  const [first, second] =
    isBinary(readme) || TOO_DEEP.test(start) ? [] : lexer(start).filter(({ type }) => type !== 'space');
  const paragraph = first?.type === 'heading' ? second : first;
  const text = paragraph?.type === 'paragraph' ? wordsOf(paragraph).replaceAll(/\s+/g, ' ') : '';
  return text && !/^(run|install)\b/i.test(text) ? [text] : [];
}

export async function overviewOf(state: RunState, { toolchain }: Kind, read: ReadContent): Promise<Overview> {
  const { files, origin, program, check, filesAtRequest } = state;
  const readme = [...files.keys()].find((path) => /^readme(\.md|\.txt)?$/i.test(path)) ?? null;
  const summaries = program.flatMap(({ summary, about }) => (about || !summary.trim() ? [] : summary.trim()));
  const opening = readme && !origin ? openingOf(await read(files.get(readme) ?? '')) : [];
  // The files may have changed since, so it is quoted and not asserted.
  const latest = summaries.slice(-1).map((summary) => `Of its last step, the model wrote: “${summary}”`);
  const built = [...opening, ...(opening.length === 0 || filesAtRequest ? latest : [])];
  if (!toolchain || origin) return { built, readme, commands: null };
  const started = check?.servers?.map(({ command, port }) => command.replaceAll('$PORT', String(port ?? PORT))) ?? [];
  return {
    built,
    readme,
    commands: { ...(await toolchain.commands(files, read, started)), test: toolchain.testCommand },
  };
}
