// The forms in which a run's files are taken home.
import type { Kind } from '../kinds/kind.ts';
import { isAcceptance } from '../run/acceptance/files.ts';
import { readProject, type ReadContent } from '../run/contents.ts';
import { isSameProject } from '../run/same-project.ts';
import type { RunState } from '../run/state.ts';
import type { Withholding } from '../secrets/withholding.ts';
import { writePatch } from '../sharing/patch.ts';
import { zipProject } from '../sharing/project-zip.ts';
import { journeyTestsOf } from './home/extras.ts';
import type { RuntimeChooser } from './runtime-chooser.ts';

interface Source {
  state: RunState;
  kind: Kind;
  read: ReadContent;
  /** A site needs them. */
  runtimes?: RuntimeChooser;
}

export const SITE = 'site.zip';
/** A patch that has the examiner's tests too. */
export const WHOLE_PATCH = 'with-acceptance.patch';

/** Without them the export would not work. */
export class NeedsSecrets extends Error {}

/** Takes `zip`, `patch`, `WHOLE_PATCH`, `SITE`, or one of the kind's own. `name` is for the folder in a zip. */
export async function exportAs(
  extension: string,
  { state: { files: all, origin, check, settings }, kind, read: readStored, runtimes }: Source,
  withheld: Withholding,
  name = 'project',
): Promise<Uint8Array<ArrayBuffer> | string> {
  const [files, read] = [withheld.fromTree(all), withheld.fromContents(readStored)];
  if (extension === SITE && runtimes) {
    const site = await runtimes.buildSite(kind.name, await readProject(files, read));
    const whole = withheld.places ? await runtimes.buildSite(kind.name, await readProject(all, readStored)) : site;
    if (!isSameProject(site, whole))
      throw new NeedsSecrets(
        `The site was not exported: it would hold secrets from ${withheld.places}, and every visitor could read them.`,
      );
    // A host that takes a zip looks for index.html at its root.
    return zipProject(null, site);
  }
  if (extension === 'zip') {
    const [project, tests] = [await readProject(files, read), await journeyTestsOf({ files, check }, read)];
    return zipProject(name, new Map([...project, ...tests]), origin?.executable);
  }
  if (extension === 'patch' || extension === WHOLE_PATCH) {
    const wanted = [...files].filter(
      ([path]) => extension === WHOLE_PATCH || !isAcceptance({ settings, origin }, path),
    );
    return writePatch(withheld.fromTree(origin?.files ?? new Map()), new Map(wanted), read, origin ?? {});
  }
  const form = kind.exports?.find((each) => each.extension === extension);
  if (!form) throw new Error(`A ${kind.label} project cannot be exported as ${extension}.`);
  return form.write(files, read);
}
