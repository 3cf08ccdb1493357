// What a fresh context is shown of the code, so that its first call need not be spent on reading.
import { group, sum } from 'd3-array';
import { changedPaths, sortedPaths } from '../run/contents.ts';
import { currentInstruction, type RunState } from '../run/state.ts';
import { isCode, stemOf, type CodeReader } from './code-reader.ts';
import { isForTests, isSetAside, type Layout } from './layout.ts';
import { fileFinder } from './named-files.ts';
import { countTokens, fitsIn } from './tokens.ts';
import type { ExcerptRoom } from './window.ts';

/** In a larger project, what the instruction neither names nor leads to is unlikely to matter. */
const MAX_TO_OUTLINE = 100;
/** How a note for the next context lists the files that it wants. */
export const SHOW = 'Show:';

const SIGNATURES = 'Signatures, without the bodies:';
const WHOLE = 'Whole files as they are now, which you need not view:';

export interface Excerpts {
  parts: string[];
  /** The files that are shown whole. */
  whole: string[];
}

/** Those to show whole if they fit, and those of which the signatures will do. */
function namedIn(task: string, state: RunState, layout: Layout): { wanted: string[]; mentioned: string[] } {
  const { files, effort, program, current } = state;
  const find = fileFinder(files);
  const note = effort.progress ?? '';
  const setup = sortedPaths(files).filter((path) => layout.testSetup?.test(path) && path.split('/').length <= 2);
  const named = [...find(task), ...(state.phase === 'planning' ? [] : setup)];
  const written = changedPaths(currentInstruction(state)?.before?.files ?? files, files);
  const others = [...find(note), ...written, ...find(program[current - 1]?.summary ?? '')];
  const at = note.lastIndexOf(SHOW);
  return at < 0
    ? { wanted: named, mentioned: others }
    : { wanted: find(note.slice(at)), mentioned: [...named, ...others] };
}

/** The source files whose signatures matter most come first: those that are named, and those that many import. */
async function byRelevance(named: string[], { files }: RunState, layout: Layout, code: CodeReader): Promise<string[]> {
  const isSource = (path: string): boolean =>
    isCode(path) && !isForTests(path, layout) && !isSetAside(path) && !/\.config\.\w+$/.test(path);
  const sources = sortedPaths(files).filter(isSource);
  const byStem = group(sources, stemOf);
  const isSmall = sources.length <= MAX_TO_OUTLINE;
  const uses = new Map(isSmall ? sources.map((path) => [path, 0]) : []);
  for (const importer of isSmall ? sources : named.slice(0, MAX_TO_OUTLINE)) {
    const { imports = [] } = (await code.outline(files, importer)) ?? {};
    for (const stem of new Set(imports.flatMap(({ module }) => module.split(/[./]/)))) {
      const [path, twin] = byStem.get(stem) ?? [];
      if (path && !twin) uses.set(path, (uses.get(path) ?? 0) + 1);
    }
  }
  const used = [...uses].sort((a, b) => b[1] - a[1]).map(([path]) => path);
  return [...new Set([...named.filter(isSource), ...used])].slice(0, MAX_TO_OUTLINE);
}

/** `task` is all that tells the model what to do, such as its instruction and the failures of the last check. */
export async function excerptsFor(
  task: string,
  state: RunState,
  layout: Layout,
  code: CodeReader,
  room: ExcerptRoom,
): Promise<Excerpts> {
  const shown = new Map<string, { text: string; tokens: number; isWhole: boolean }>();
  const spent = (): number => sum(shown.values(), ({ tokens }) => tokens) + countTokens(SIGNATURES + WHOLE);
  async function show(path: string, isWhole: boolean, limit: number): Promise<boolean> {
    const left = limit - spent() + (shown.get(path)?.tokens ?? 0);
    if (left <= 0) return false;
    const content = isWhole ? await code.text(state.files, path) : (await code.surface(state.files, path))?.text;
    if (!content?.trim()) return true;
    const text = `==> ${path}\n${content}`;
    const fits = fitsIn(text, left - 1);
    if (fits) shown.set(path, { text, tokens: countTokens(text) + 1, isWhole });
    return fits;
  }

  const named = namedIn(task, state, layout);
  const wanted = [...new Set(named.wanted)].slice(0, MAX_TO_OUTLINE);
  // Each gets its signatures before any gets its bodies.
  for (const path of wanted) await show(path, false, room.named / 2);
  for (const path of wanted)
    if (!(await show(path, true, room.named)) && !shown.has(path)) await show(path, false, room.named);
  for (const path of await byRelevance([...wanted, ...named.mentioned], state, layout, code))
    if (!shown.has(path)) await show(path, false, room.others);

  const section = (heading: string, isWhole: boolean): string[] => {
    const texts = [...shown.values()].flatMap((each) => (each.isWhole === isWhole ? each.text : []));
    return texts.length > 0 ? [[heading, ...texts].join('\n')] : [];
  };
  return {
    parts: [...section(SIGNATURES, false), ...section(WHOLE, true)],
    whole: [...shown].flatMap(([path, { isWhole }]) => (isWhole ? path : [])),
  };
}
