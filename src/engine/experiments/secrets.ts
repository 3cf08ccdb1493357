// Copies of experiments and libraries without their secrets. Earlier releases stored whatever a folder held.
import { listJobs, readDocument, type ExperimentDocument } from '../../experiments/experiment.ts';
import type { OwnLibrary } from '../../experiments/mine/own-library.ts';
import type { Tree } from '../../experiments/tree.ts';
import type { ReadContent } from '../../run/contents.ts';
import { hashOf } from '../../run/hash.ts';
import { secretByContent } from '../../secrets/contents.ts';
import { secretIn } from '../../secrets/index.ts';
import { Withholding } from '../../secrets/withholding.ts';
import type { ExperimentBundle } from '../../sharing/experiment-file.ts';

/** As for a run, the user's own copy keeps what they typed. */
export type Recipient = 'owner' | 'others';

type Found = ConstructorParameters<typeof Withholding>[0];

const foundIn = (files: readonly (readonly [path: string, content: string])[]): Found =>
  files.flatMap(([path, content]) => {
    const secret = secretIn(path, content);
    return secret ? { ...secret, path } : [];
  });

function mapStrings<Value>(value: Value, change: (text: string) => string): Value {
  return JSON.parse(JSON.stringify(value), (_, each: unknown) =>
    typeof each === 'string' ? change(each) : each,
  ) as Value;
}

function typedIn(value: unknown): string[] {
  const texts = new Set<string>();
  JSON.stringify(value, (_, each: unknown) => {
    if (typeof each === 'string') texts.add(each);
    return each;
  });
  return [...texts].flatMap((text) => secretByContent('', text)?.values ?? []);
}

/** The files that came from the user. A production library is public, and what a model made up is no secret. */
export function broughtFiles(document: ExperimentDocument): Tree {
  if (document.kind !== 'libraries') return [];
  return document.plan.tasks.flatMap(({ mine, problems }) => [
    ...(mine?.files ?? []),
    ...problems.flatMap(({ starter, reference, tests }) => [...starter, ...reference.files, ...tests]),
  ]);
}

export class ExperimentSecrets {
  private constructor(
    readonly withheld: Withholding,
    /** The hashes of the files that are private as a whole. */
    private readonly whole: ReadonlySet<string>,
    private readonly recipient: Recipient,
  ) {}

  static async of(stored: unknown, read: ReadContent, recipient: Recipient): Promise<ExperimentSecrets> {
    const document = readDocument(stored);
    const [found, whole]: [Found[number][], Set<string>] = [[], new Set()];
    for (const [path, hash] of broughtFiles(document)) {
      // One that a backup left out is missing.
      const secret = secretIn(path, await read(hash).catch(() => ''));
      if (secret) found.push({ ...secret, path });
      if (secret?.isWhole) whole.add(hash);
    }
    return new ExperimentSecrets(
      new Withholding(found, recipient === 'others' ? typedIn(document) : []),
      whole,
      recipient,
    );
  }

  /**
   * The owner's copy keeps its plan as it is. So it is the same experiment when it is restored, and a job that needs a
   * withheld file stops, where with a masked one it would get a wrong score.
   */
  from(bundle: ExperimentBundle): ExperimentBundle {
    const { withheld } = this;
    if (!withheld.places) return bundle;
    const [contents, renamed] = [new Map<string, string>(), new Map<string, string>()];
    for (const [hash, stored] of bundle.contents) {
      const copy = withheld.fromFile(stored, this.whole.has(hash));
      const copied = copy === stored ? hash : hashOf(copy);
      contents.set(copied, copy);
      renamed.set(hash, copied);
    }
    const hide = <Value>(value: Value): Value =>
      mapStrings(value, (text) => renamed.get(text) ?? withheld.mask.hide(text));
    const document = this.recipient === 'owner' ? bundle.document : hide(bundle.document);
    // A job's id is a hash of its part of the plan.
    const jobs = listJobs(readDocument(document));
    for (const [index, { id }] of listJobs(readDocument(bundle.document)).entries())
      renamed.set(id, jobs[index]?.id ?? id);
    const runs = new Map([...bundle.runs].map(([job, events]) => [hide(job), hide(events)]));
    return { ...bundle, title: hide(bundle.title), document, results: hide(bundle.results), runs, contents };
  }
}

export function libraryWithoutSecrets(library: OwnLibrary, recipient: Recipient): { copy: OwnLibrary; places: string } {
  const found = foundIn(library.files);
  const withheld = new Withholding(found, recipient === 'others' ? typedIn(library.problems) : []);
  if (!withheld.places) return { copy: library, places: '' };
  const files = [...withheld.fromTree(new Map(library.files))].map(([path, stored]): [string, string] => [
    path,
    withheld.fromFile(stored),
  ]);
  return { copy: { ...library, files, problems: withheld.mask.hideIn(library.problems) }, places: withheld.places };
}
