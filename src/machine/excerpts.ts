// What a fresh context is shown of the code, so that its first call need not be spent on reading.
import { group, sum } from 'd3-array';
import { changedPaths, sortedPaths } from '../run/contents.ts';
import { currentInstruction, type RunState } from '../run/state.ts';
import { isCode, isWorthOutlining, stemOf, type CodeReader } from './code-reader.ts';
import { isForTests, type Layout } from './layout.ts';
import { fileFinder } from './named-files.ts';
import { countTokens, fitsIn } from './tokens.ts';
import type { ExcerptRoom } from './window.ts';

/** In a larger project, what the instruction neither names nor leads to is unlikely to matter. */
const MAX_TO_OUTLINE = 100;
/** The files that most others import, such as the models, are needed by steps that do not name them. */
const CORE_FILES = 2;
/** An imported project's fixtures can be long enough to crowd out all else. Their signatures then have to do. */
const SHARE_FOR_FIXTURES = 0.4;
/** How a note for the next context lists the files that it wants. */
export const SHOW = 'Show:';

const SIGNATURES = 'Signatures, without the bodies:';
const WHOLE = 'Whole files as they are now, which you need not view:';

export interface Excerpts {
  parts: string[];
  /** The files that are shown whole. */
  whole: string[];
}

const isSource = (path: string, layout: Layout): boolean => isWorthOutlining(path) && !isForTests(path, layout);

interface Named {
  /** To show whole before all else: the file that the task names first or those that a note asks for. */
  needed: string[];
  /** The fixtures, which every step that writes a test needs. */
  setup: string[];
  /** To show whole if there is room. */
  wanted: string[];
  /** Their signatures will do. */
  mentioned: string[];
}

function namedIn(task: string, state: RunState, layout: Layout): Named {
  const { files, effort, program, current, phase } = state;
  const find = fileFinder(files);
  const note = effort.progress ?? '';
  const isSetup = (path: string): boolean => (layout.testSetup?.test(path) ?? false) && path.split('/').length <= 2;
  const setup = phase === 'planning' ? [] : sortedPaths(files).filter(isSetup);
  const named = find(task).slice(0, MAX_TO_OUTLINE);
  const written = changedPaths(currentInstruction(state)?.before?.files ?? files, files);
  const others = [...find(note), ...written, ...find(program[current - 1]?.summary ?? '')];
  const at = note.lastIndexOf(SHOW);
  return at < 0
    ? { needed: named.slice(0, 1), setup, wanted: named.slice(1), mentioned: others }
    : { needed: find(note.slice(at)), setup, wanted: written, mentioned: [...named, ...others] };
}

/** The source files that most others import come first. */
async function byUse(named: string[], { files }: RunState, layout: Layout, code: CodeReader): Promise<string[]> {
  const sources = sortedPaths(files).filter((path) => isSource(path, layout));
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
  return [...uses].sort((a, b) => b[1] - a[1]).map(([path]) => path);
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
  async function show(paths: readonly string[], isWhole: boolean, limit: number): Promise<void> {
    for (const path of paths.slice(0, MAX_TO_OUTLINE)) {
      const earlier = shown.get(path);
      const left = limit - spent() + (earlier?.tokens ?? 0) - 1;
      if (left <= 0 || (earlier && (earlier.isWhole || !isWhole))) continue;
      const content = isWhole ? await code.text(state.files, path) : (await code.surface(state.files, path))?.text;
      const text = `==> ${path}\n${content ?? ''}`;
      if (content?.trim() && fitsIn(text, left)) shown.set(path, { text, tokens: countTokens(text) + 1, isWhole });
    }
  }

  const { needed, setup, wanted, mentioned } = namedIn(task, state, layout);
  const used = await byUse([...needed, ...wanted], state, layout, code);
  await show(needed, true, room.named);
  await show(setup, true, Math.min(spent() + room.named * SHARE_FOR_FIXTURES, room.named));
  // A template has no signatures to stand in for it. Each other file gets those before any more get their bodies.
  await show(
    wanted.filter((path) => !isCode(path)),
    true,
    room.named,
  );
  await show([...needed, ...setup, ...wanted, ...used.slice(0, CORE_FILES)], false, room.named);
  await show(wanted, true, room.named);
  await show([...mentioned.filter((path) => isSource(path, layout)), ...used], false, room.others);

  const section = (heading: string, isWhole: boolean): string[] => {
    const texts = [...shown.values()].flatMap((each) => (each.isWhole === isWhole ? each.text : []));
    return texts.length > 0 ? [[heading, ...texts].join('\n')] : [];
  };
  return {
    parts: [...section(SIGNATURES, false), ...section(WHOLE, true)],
    whole: [...shown].flatMap(([path, { isWhole }]) => (isWhole ? path : [])),
  };
}
