// The forms in which a run's files are taken home.
import type { Kind } from '../kinds/kind.ts';
import { readProject, type ReadContent } from '../run/contents.ts';
import type { RunState } from '../run/state.ts';
import type { Withholding } from '../secrets/withholding.ts';
import { writePatch } from '../sharing/patch.ts';
import { zipProject } from '../sharing/project-zip.ts';

interface Source {
  state: RunState;
  kind: Kind;
  read: ReadContent;
}

/** Takes `zip`, `patch`, or one of the kind's own. `name` is for the folder in a zip. */
export async function exportAs(
  extension: string,
  { state: { files: all, origin }, kind, read: readStored }: Source,
  withheld: Withholding,
  name = 'project',
): Promise<Uint8Array<ArrayBuffer> | string> {
  const [files, read] = [withheld.fromTree(all), withheld.fromContents(readStored)];
  if (extension === 'zip') return zipProject(name, await readProject(files, read), origin?.executable);
  if (extension === 'patch')
    return writePatch(withheld.fromTree(origin?.files ?? new Map()), files, read, origin ?? {});
  const form = kind.exports?.find((each) => each.extension === extension);
  if (!form) throw new Error(`A ${kind.label} project cannot be exported as ${extension}.`);
  return form.write(files, read);
}
