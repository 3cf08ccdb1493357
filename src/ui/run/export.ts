import { exportAs, NeedsSecrets, WHOLE_PATCH } from '../../engine/exports.ts';
import { exportOf, noteExport, patchSince } from '../../engine/home/exported.ts';
import type { Export } from '../../run/copies.ts';
import { programIsFinished, type RunState } from '../../run/state.ts';
import { Withholding } from '../../secrets/withholding.ts';
import { fileNameFor } from '../../sharing/project-zip.ts';
import { loadEngine, loadStores } from '../app/lazy.ts';
import { toasts } from '../app/toasts.svelte.ts';
import { download } from '../parts/download.ts';
import type { RunView } from './run-view.svelte.ts';

/** Only the finished work gets the plain name, so that a part cannot pass for it. */
const suffixOf = ({ timeline, state }: RunView): string =>
  timeline.cursor === null && programIsFinished(state) ? '' : `-at-moment-${timeline.position + 1}`;

/** Remembers what the user now has at home. */
export async function noteExported(
  { isStored, session: { journal } }: RunView,
  state: RunState,
  form: Export['form'],
  label: string,
): Promise<void> {
  if (isStored)
    await noteExport((await loadStores()).copies, journal.id, await exportOf(journal, state, { form, label }));
}

const FORMS: Record<string, [Export['form'], string]> = {
  zip: ['zip', 'the zip'],
  patch: ['patch', 'the patch'],
  [WHOLE_PATCH]: ['whole', 'the patch'],
};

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
  const content = await exportAs(extension, { state, kind, read: journal.read, runtimes }, withheld, name).catch(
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
  if (FORMS[extension]) await noteExported(run, state, ...FORMS[extension]);
  if (withheld.places) toasts.showNotice(`This export is without the secrets in ${withheld.places}.`, withThem);
}

export async function exportRepository(run: RunView): Promise<void> {
  const [{ historyOf }, { zipRepository }] = await Promise.all([
    import('../../engine/home/history.ts'),
    import('../../sharing/git/repository-zip.ts'),
  ]);
  await run.session.settled();
  const [{ state, length }, { journal }, suffix] = [run, run.session, suffixOf(run)];
  const withheld = (await journal.secrets()).fromOthers;
  const name = fileNameFor(withheld.mask.hide(run.title));
  const { createdAt: startedAt = Date.now() } = (await (await loadStores()).runs.row(journal.id)) ?? {};
  download(
    `${name}${suffix}.git.zip`,
    await zipRepository(name, await historyOf(journal, length), { run: journal.id, startedAt }),
  );
  await noteExported(run, state, 'repository', 'the repository');
  if (withheld.places)
    toasts.showNotice(
      `The repository is without the secrets in ${withheld.places}, since its history would keep them for good.`,
    );
}

export async function exportPatchSince(run: RunView, since: Export): Promise<void> {
  await run.session.settled();
  const { journal } = run.session;
  const { write, after } = await patchSince(since, journal, run.state);
  const name = fileNameFor((await journal.secrets()).fromOthers.mask.hide(run.title));
  download(`${name}${suffixOf(run)}.update.patch`, await write());
  await noteExport((await loadStores()).copies, journal.id, after);
}
