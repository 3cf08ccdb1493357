// `tabwright resume`: goes on with a build from its saved log, with what the user has changed in its folder since.
import { readFile, realpath } from 'node:fs/promises';
import { resolve } from 'node:path';
import type { ResumeRequest } from '../engine/commands/api.ts';
import { ignoredIn } from '../kinds/ignored.ts';
import { kindNamed } from '../kinds/index.ts';
import { isSecret } from '../models/endpoint.ts';
import { fold } from '../run/fold.ts';
import type { RunState } from '../run/state.ts';
import { hashesIn } from '../run/steps.ts';
import { differences, readFolder, type Reading, type Sides } from '../sharing/folder-edits.ts';
import { bytesOf } from '../sharing/git/revision.ts';
import { BuildFolder } from './build-folder.ts';
import { buildTo, checkExports, keyFromEnvironment, type Common } from './build-output.ts';
import type { Connect } from './connect.ts';
import { requireGit } from './git-folder.ts';
import { namesIn } from './mirror.ts';
import { cannot } from './output.ts';
import { folderAt, sendFiles, surroundingsOf } from './project-folder.ts';
import { SavedBuild, type SavedLog } from './saved-build.ts';

type Options = Common & Omit<ResumeRequest, 'run' | 'events' | 'edits' | 'committed' | 'key' | 'checkSeconds'>;

/** A folder that has been emptied or removed is filled again. */
async function readOut(
  out: string,
  log: SavedLog,
  { files, settings }: RunState,
  saved: SavedBuild,
): Promise<Reading & Sides> {
  const { key } = keyFromEnvironment();
  const isEmpty = (await namesIn(out)).every((name) => name === '.git');
  if (isEmpty) saved.mark({ written: false });
  const base = isEmpty || log.written === 0 ? new Map<string, string>() : fold(log.events.slice(0, log.written)).files;
  const sides = {
    base,
    ours: files,
    read: saved.read,
    ignored: ignoredIn(kindNamed(settings.kind)),
    holdsKey: (text: string) => isSecret(key) && text.includes(key),
  };
  const reading = isEmpty
    ? { files: new Map(), contents: new Map(), held: new Map() }
    : await readFolder(folderAt(out, out), sides, { around: await surroundingsOf(await realpath(out)) });
  return { ...sides, ...reading };
}

async function goOn(connect: Connect, out: string, saved: SavedBuild, options: Options): Promise<number> {
  const [log, flags] = [saved.readLog(), { ...options, ...saved.flags }];
  const state = fold(log.events);
  checkExports(flags, out, { kind: state.settings.kind, isImported: state.origin !== null });
  if (flags.git) requireGit();

  const reading = await readOut(out, log, state, saved);
  const { files, contents, held } = reading;
  for (const [path, reason] of held) {
    if (state.files.has(path)) throw new Error(`Your change to ${path} cannot come in: ${reason}. Nothing was done.`);
    console.error(`${JSON.stringify(path)} stays out of the run: ${reason}.`);
  }
  const extras = new Set(log.extras.map(([path]) => path));
  const { theirs, ours, clashes } = differences(files, reading);
  const isExtra = (path: string): boolean => log.extras.some((each) => each.join() === [path, files.get(path)].join());
  // A clash is of a step that the build was killed in. The model's version stays in the log.
  const isInRun = (path: string): boolean => !held.has(path) && (state.files.has(path) || !extras.has(path));
  const edited = [...theirs, ...clashes.filter((path) => !isExtra(path))].filter(isInRun);
  const edits = edited.map((path) => ({ path, hash: files.get(path) ?? null, seen: state.files.get(path) ?? null }));

  const known = new Map([...files].filter(([path]) => isInRun(path)));
  const folder = new BuildFolder(resolve(out), saved, '', { known, extras: log.extras });
  for (const path of [...ours, ...clashes.filter(isExtra)].sort(
    (a, b) => Number(state.files.has(a)) - Number(state.files.has(b)),
  )) {
    const hash = state.files.get(path);
    folder.write(path, hash === undefined ? null : await saved.read(hash), state.origin?.executable?.includes(path));
  }
  saved.mark({ written: true });
  const committed = flags.git ? folder.git.recover(saved.run, log.committed) : undefined;

  const stored = (hash: string): { read: () => Promise<Uint8Array> } => {
    const [edit, path] = [contents.get(hash), saved.contentPath(hash)];
    return {
      read: () => (edit === undefined ? readFile(path).catch(cannot('read', path)) : Promise.resolve(bytesOf(edit))),
    };
  };
  return buildTo(connect, out, folder, flags, async (call) => {
    await sendFiles(call, {
      files: new Map([...hashesIn(log.events), ...contents.keys()].map((hash) => [hash, stored(hash)])),
    });
    const given = { run: saved.run, events: log.events, edits, committed, checkSeconds: options.timeout };
    return call('resume', { ...options, ...keyFromEnvironment(), ...given });
  });
}

export async function resume(connect: Connect, out: string, options: Options): Promise<number> {
  const saved = SavedBuild.open(out, options);
  return goOn(connect, out, saved, options).finally(() => saved.release());
}
