import { exportAs, NeedsSecrets, WHOLE_PATCH } from '../../engine/exports.ts';
import { isAcceptance } from '../../run/acceptance/files.ts';
import { changedPaths, type FileTree } from '../../run/contents.ts';
import { programIsFinished, type RunState } from '../../run/state.ts';
import { Withholding } from '../../secrets/withholding.ts';
import { fileNameFor } from '../../sharing/project-zip.ts';
import { loadEngine, loadStores } from '../app/lazy.ts';
import { toasts } from '../app/toasts.svelte.ts';
import { download } from '../parts/download.ts';
import type { RunView } from './run-view.svelte.ts';

/** What has changed since the files were last taken home. */
export const NEW_PATCH = 'update.patch';

/** Only the finished work gets the plain name, so that a part cannot pass for it. */
const suffixOf = ({ timeline, state }: RunView): string =>
  timeline.cursor === null && programIsFinished(state) ? '' : `-at-moment-${timeline.position + 1}`;

export async function lastExported({ isStored, session }: RunView): Promise<FileTree | null> {
  const files = isStored && (await (await loadStores()).copies.get(session.journal.id, 'exported'));
  return files ? new Map(files) : null;
}

/** An existing project goes on getting the examiner's tests only if its copy has some. */
const getsAcceptance = (since: FileTree, state: RunState): boolean =>
  !state.origin || [...since.keys()].some((path) => isAcceptance(state, path));

export function pathsInPatch(since: FileTree, state: RunState): string[] {
  const isWhole = getsAcceptance(since, state);
  return changedPaths(since, state.files).filter((path) => isWhole || !isAcceptance(state, path));
}

export async function noteExported({ isStored, session }: RunView, files: Iterable<[string, string]>): Promise<void> {
  if (isStored) await (await loadStores()).copies.put(session.journal.id, 'exported', [...files]);
}

/** Exports the files that are on show. */
export async function exportProject(run: RunView, extension = 'zip', keepsSecrets = false): Promise<void> {
  await run.session.settled();
  const { state, kind, timeline } = run;
  const suffix = suffixOf(run);
  const { journal } = run.session;
  const secrets = await journal.secrets();
  const name = fileNameFor(secrets.fromOthers.mask.hide(run.title));
  const withheld = keepsSecrets ? new Withholding([]) : secrets.fromCopies;
  const { runtimes } = await loadEngine();
  const withThem = { label: 'Export with them', run: () => exportProject(run, extension, true) };
  const since = (extension === NEW_PATCH && (await lastExported(run))) || undefined;
  const isExaminers = (path: string): boolean => isAcceptance(state, path);
  const form = !since ? extension : getsAcceptance(since, state) ? WHOLE_PATCH : 'patch';
  const content = await exportAs(form, { state, kind, read: journal.read, runtimes, since }, withheld, name).catch(
    (error: unknown) => (error instanceof NeedsSecrets ? error : Promise.reject(error as Error)),
  );
  if (content instanceof NeedsSecrets) {
    toasts.showNotice(content.message, withThem);
    return;
  }
  if (content === '')
    throw new Error(
      `Nothing has changed ${timeline.cursor === null ? 'yet' : 'by this moment'}, so there is no patch.`,
    );
  download(`${name}${suffix}.${extension}`, content);
  if (['zip', 'patch', WHOLE_PATCH].includes(form))
    await noteExported(
      run,
      [...withheld.fromTree(state.files)].filter(([path]) => form !== 'patch' || !isExaminers(path)),
    );
  if (withheld.places) toasts.showNotice(`This export is without the secrets in ${withheld.places}.`, withThem);
}

export async function exportRepository(run: RunView): Promise<void> {
  const [{ historyOf }, { zipRepository }] = await Promise.all([
    import('../../engine/home/history.ts'),
    import('../../sharing/git/repository-zip.ts'),
  ]);
  await run.session.settled();
  const [
    {
      state,
      length,
      session: { journal },
    },
    suffix,
  ] = [run, suffixOf(run)];
  const withheld = (await journal.secrets()).fromOthers;
  const name = fileNameFor(withheld.mask.hide(run.title));
  const { createdAt: startedAt = Date.now() } = (await (await loadStores()).runs.row(journal.id)) ?? {};
  download(
    `${name}${suffix}.git.zip`,
    await zipRepository(name, await historyOf(journal, length), { run: journal.id, startedAt }),
  );
  await noteExported(run, withheld.fromTree(state.files));
  if (withheld.places)
    toasts.showNotice(
      `The repository is without the secrets in ${withheld.places}, since its history would keep them for good.`,
    );
}
