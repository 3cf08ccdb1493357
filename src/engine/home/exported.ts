// The copies that the user has taken home, and the patch that brings one up to date.
import { withCrlf } from '../../machine/tools/line-ends.ts';
import { isAcceptance } from '../../run/acceptance/files.ts';
import { changedPaths, type FileTree } from '../../run/contents.ts';
import type { CopyStore, Export } from '../../run/copies.ts';
import { hashOf } from '../../run/hash.ts';
import type { RunState } from '../../run/state.ts';
import type { Withholding } from '../../secrets/withholding.ts';
import { writePatch } from '../../sharing/patch.ts';
import { plainTextOf } from '../../util/text-of.ts';
import type { Journal } from '../journal.ts';
import { extrasOf, journeyTestsOf } from './extras.ts';

/** A download may be lost, or have been for something else, so a patch can start from an earlier one. */
const MAX_KEPT = 6;

export async function exportsOf(copies: CopyStore, run: string): Promise<Export[]> {
  return (await copies.get(run, 'exported')) ?? [];
}

export async function noteExport(copies: CopyStore, run: string, latest: Export): Promise<void> {
  const isAlike = ({ form, files }: Export): boolean => form === latest.form && String(files) === String(latest.files);
  const earlier = (await exportsOf(copies, run)).filter((each) => !isAlike(each));
  await copies.put(run, 'exported', [latest, ...earlier].slice(0, MAX_KEPT));
}

async function withheldFrom(form: Export['form'], journal: Journal): Promise<Withholding> {
  return (await journal.secrets())[form === 'repository' ? 'fromOthers' : 'fromCopies'];
}

/** What a copy in this form holds of `state`. */
export async function exportOf(
  journal: Journal,
  state: RunState,
  { form, label, leftAlone = [] }: Pick<Export, 'form' | 'label' | 'leftAlone'>,
): Promise<Export> {
  const [{ kind, read }, withheld] = [journal, await withheldFrom(form, journal)];
  const files = [...withheld.fromTree(state.files)].filter(([path]) => form !== 'patch' || !isAcceptance(state, path));
  const extras =
    form === 'repository'
      ? await extrasOf(state, kind, read, withheld)
      : form === 'zip'
        ? await journeyTestsOf(state, read, withheld)
        : [];
  return { form, label, leftAlone, at: Date.now(), files, extras };
}

const treeOf = ({ files, extras, leftAlone = [] }: Export): FileTree =>
  new Map([
    ...extras.flatMap(([path, text]) => (leftAlone.includes(path) ? [] : [[path, hashOf(text)] as const])),
    ...files,
  ]);

export interface NextPatch {
  paths: string[];
  write: () => Promise<string>;
  /** The copy once it has the patch. */
  after: Export;
}

/** A patch applies only to the line ends that the copy has, and should not change them. */
function withEndsOf(earlier: string | undefined, text: string): string {
  if (earlier === undefined) return text;
  if (plainTextOf(earlier) === text) return earlier;
  return earlier.includes('\r\n') ? withCrlf(text) : text;
}

export async function patchSince(before: Export, journal: Journal, state: RunState): Promise<NextPatch> {
  const [now, earlier] = [await exportOf(journal, state, { ...before, label: 'the patch' }), new Map(before.extras)];
  const after: Export = {
    ...now,
    extras: now.extras.map(([path, text]) => [path, withEndsOf(earlier.get(path), text)]),
  };
  const texts = new Map([...before.extras, ...after.extras].map(([, text]) => [hashOf(text), text]));
  const readOwn = (await withheldFrom(before.form, journal)).fromContents(journal.read);
  const read = async (hash: string): Promise<string> => texts.get(hash) ?? readOwn(hash);
  // A repository of ours has the project at its root.
  const facts = { ...state.origin, ...(before.form === 'repository' && { repositoryPath: undefined }) };
  const [from, to] = [treeOf(before), treeOf(after)];
  return { after, paths: changedPaths(from, to), write: () => writePatch(from, to, read, facts) };
}
