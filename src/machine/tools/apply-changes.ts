// Every write, edit and deletion passes through here, and so through the guards.
import { asEditable } from '../../run/binary.ts';
import { changedPaths, type FileTree } from '../../run/contents.ts';
import { hashOf } from '../../run/hash.ts';
import { tidyPath } from '../../run/paths.ts';
import { currentInstruction } from '../../run/state.ts';
import { checkSeen, filesSeen } from '../acceptance/blind.ts';
import { readmeFor } from '../acceptance/readme.ts';
import { isGated } from '../access.ts';
import { checkHeadline } from '../check-text.ts';
import { findElision } from './elision.ts';
import { analyseWrite, describeLoss, type Rewrite } from './loss.ts';
import { whyMangled } from './mangled.ts';
import { isUsersFile, whyNotCreatable, whyNotReplaceable, whyNotStorable, whyProtected } from './write-rules.ts';
import { noSuchFile } from './near-miss.ts';
import type { Answer, ToolUse } from './tool.ts';

/** Null content deletes the file. */
export interface Change {
  path: string;
  content: string | null;
}

/** Code may have moved to any of these. */
const MAX_RECENT_FILES = 50;

/** What the instruction has written so far, and what this call is about to. */
async function recentRewrites(changes: readonly Change[], { state, environment }: ToolUse): Promise<Rewrite[]> {
  const start = currentInstruction(state)?.before?.files ?? state.files;
  const textIn = async (files: FileTree, path: string): Promise<string> => {
    const hash = files.get(path);
    return hash === undefined ? '' : environment.read(hash);
  };
  const written = new Map(changes.map(({ path, content }) => [path, content]));
  const paths = new Set([...written.keys(), ...changedPaths(start, state.files).slice(0, MAX_RECENT_FILES)]);
  return Promise.all(
    [...paths].map(async (path) => ({
      path,
      before: await textIn(start, path),
      after: written.has(path) ? (written.get(path) ?? '') : await textIn(state.files, path),
    })),
  );
}

/** A refusal that has a `warning` is given only once. */
type Judgement = { refusal: string; warning?: string } | { loss: string | null };

function refusalOfElision(comment: string): Judgement {
  const advice = 'Use edit_file, or write all of it. If you mean to remove that code, leave no comment in its place';
  return {
    refusal: `the comment "${comment}" stands in for code that would be lost. The file is unchanged. ${advice}`,
  };
}

/** An edit names the text that it replaces, so it needs no view and loses nothing unawares. */
async function judge(
  { path, content }: Change,
  before: string,
  isEdit: boolean,
  others: Rewrite[],
  use: ToolUse,
): Promise<Judgement> {
  const { state, environment } = use;
  const isTheirs = isUsersFile(state, path);
  const unseen = isEdit || content === before ? null : whyNotReplaceable(state, path, before, content === null);
  if (unseen !== null) return { refusal: unseen };
  if (content === null && !isTheirs) return { loss: null };
  const write = await analyseWrite({ path, before, after: content ?? '' }, others, environment.syntax);
  const [comment, loss] = [findElision(write), isEdit ? null : describeLoss(write)];
  if (comment !== null) return refusalOfElision(comment);
  const warning = `${path} ${loss ?? ''}`;
  if (loss === null || !isTheirs || state.effort.warnedOfLosses.includes(warning)) return { loss };
  const advice = `${content === null ? '' : 'Use edit_file to keep the rest. '}If you mean to remove this, send the same call again`;
  return { refusal: `this would remove ${loss} from the user’s file. ${advice}`, warning };
}

/** A file that was deleted in this instruction, and is written again, is a rewrite too. */
async function judgeNew({ path, content }: Change, recent: Rewrite[], { environment }: ToolUse): Promise<Judgement> {
  const before = recent.find((each) => each.path === path)?.before;
  const others = recent.filter((each) => each.path !== path);
  const comment =
    before && content
      ? findElision(await analyseWrite({ path, before, after: content }, others, environment.syntax))
      : null;
  return comment === null ? { loss: null } : refusalOfElision(comment);
}

/** Makes each change that is allowed, and says what became of all of them. */
export async function applyChanges(
  given: Change[],
  verb: 'Wrote' | 'Edited' | 'Deleted',
  use: ToolUse,
): Promise<Answer> {
  const { state, kind, environment } = use;
  const changes = given.map(({ path, content }) => ({
    path: tidyPath(path),
    content: content?.toWellFormed() ?? null,
  }));
  const recent = await recentRewrites(changes, use);
  const tree = new Map(state.files);
  const contents = new Map<string, string>();
  const accepted = new Set<string>();
  const [refusals, losses, warned]: [string[], string[], string[]] = [[], [], []];
  const textOf = async (hash: string): Promise<string> => contents.get(hash) ?? environment.read(hash);

  async function judgementOf({ path, content }: Change): Promise<Judgement> {
    const hash = tree.get(path);
    if (hash === undefined && content === null)
      return { refusal: noSuchFile(path, use.role.isBlind ? filesSeen(state, use.role, kind) : tree) };
    const refusal =
      whyProtected(use, path) ??
      (hash === undefined ? whyNotCreatable(path, tree, state) : null) ??
      (content === null ? null : (whyNotStorable(content) ?? (verb === 'Edited' ? null : whyMangled(path, content))));
    if (refusal !== null) return { refusal };
    if (hash === undefined) return judgeNew({ path, content }, recent, use);
    const others = recent.filter((each) => each.path !== path);
    return judge({ path, content }, asEditable(path, await textOf(hash)), verb === 'Edited', others, use);
  }
  function store({ path, content }: Change): void {
    accepted.add(path);
    if (content === null) tree.delete(path);
    else contents.set(tree.set(path, hashOf(content)).get(path) ?? '', content);
  }

  for (const change of changes) {
    const judgement = await judgementOf(change);
    if ('refusal' in judgement) {
      refusals.push(`REFUSED ${change.path}: ${judgement.refusal}.`);
      if (judgement.warning) warned.push(judgement.warning);
      continue;
    }
    if (judgement.loss !== null) losses.push(`That removed ${judgement.loss} from ${change.path}.`);
    store(change);
  }
  const isOwnProject = isGated(state, use.role) && !state.origin && !state.settings.confinement;
  if (isOwnProject && accepted.size > 0)
    for (const [path, content] of (await kind.supportFiles?.(tree, textOf)) ?? []) store({ path, content });
  if (use.role.isBlind && accepted.size > 0) {
    const [path, content] = readmeFor(kind);
    if (!tree.has(path) && whyNotCreatable(path, tree, state) === null) store({ path, content });
  }

  const changed = [...accepted].filter((path) => tree.get(path) !== state.files.get(path));
  const same = [...accepted].filter((path) => tree.get(path) === state.files.get(path));
  const isAsked = (path: string): boolean => changes.some((change) => change.path === path);
  const added = changed.filter((path) => !isAsked(path));
  const lines = [
    ...refusals,
    changed.some(isAsked) && `${verb} ${changed.filter(isAsked).join(', ')}.`,
    ...losses,
    added.length > 0 && `Added ${added.join(', ')}, for running the tests outside this sandbox.`,
    same.length > 0 && `Already had this content: ${same.join(', ')}.`,
    changed.length === 0 &&
      same.length > 0 &&
      state.checkIsCurrent &&
      state.check &&
      checkHeadline(checkSeen(state, use.role, state.check)),
  ];
  const files = changed.map((path) => ({ path, hash: tree.get(path) ?? null }));
  const named = new Set(files.map((file) => file.hash));
  return {
    text: lines.filter(Boolean).join('\n'),
    outcome: refusals.length > 0 ? 'failed' : 'ok',
    ...(warned.length > 0 && { warned }),
    effects: files.length > 0 ? [{ type: 'changed', files, by: 'model' }] : [],
    contents: new Map([...contents].filter(([hash]) => named.has(hash))),
  };
}
