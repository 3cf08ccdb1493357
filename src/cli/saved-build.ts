// A build's log in the user's state folder, from which `resume` goes on. docs/command-line.md describes the layout.
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, isAbsolute, join, resolve } from 'node:path';
import { z } from 'zod';
import type { Logged } from '../engine/commands/api.ts';
import { fromStored, storedWithHash } from '../run/binary.ts';
import type { RunEvent } from '../run/events.ts';
import { readLog } from '../run/format.ts';
import { hashOf } from '../run/hash.ts';
import { parseJson } from '../util/json.ts';
import { cannot } from './output.ts';
import { appendWhole, mendLastLine, writeWhole } from './write-file.ts';

const FORMAT = 1;
const [ABOUT, LOG, CONTENTS, LOCK] = ['build.json', 'log.jsonl', 'contents', 'lock'];
/** A folder that has been gone for so long is not coming back. */
const FORGET_AFTER_MS = 30 * 24 * 3600e3;

const path = z.string().optional();
/** The flags that `resume` need not be given again. */
const remembered = z.object({
  git: z.boolean().optional(),
  packageIndex: path,
  npmRegistry: path,
  saveRun: path,
  patch: path,
  patchAcceptance: z.boolean().optional(),
  site: path,
  epub: path,
});
export type Remembered = z.infer<typeof remembered>;

function toRemember(given: Remembered): Remembered {
  const flags = remembered.parse(given);
  // The next command may run in another folder.
  for (const name of ['saveRun', 'patch', 'site', 'epub'] as const) if (flags[name]) flags[name] = resolve(flags[name]);
  return flags;
}

const about = z.object({ format: z.literal(FORMAT), out: z.string(), run: z.string(), flags: remembered });

/** One step, or a mark of how far the output folder has followed. */
const line = z.object({
  events: z.array(z.unknown()).default([]),
  /** False while the folder is being filled anew. */
  written: z.boolean().optional(),
  committed: z.int().optional(),
  extras: z.array(z.tuple([z.string(), z.string()])).default([]),
});
type Mark = Omit<z.input<typeof line>, 'events'>;

export interface SavedLog {
  events: RunEvent[];
  /** How many of them the output folder is known to reflect. */
  written: number;
  /** The position of the last git commit. */
  committed: number;
  /** Each version of each file that we added beside the run's. */
  extras: [path: string, hash: string][];
}

function buildsFolder(): string {
  const { XDG_STATE_HOME: given = '', LOCALAPPDATA: onWindows } = process.env;
  const usual = process.platform === 'win32' && onWindows ? onWindows : join(homedir(), '.local', 'state');
  return join(isAbsolute(given) ? given : usual, 'tabwright', 'builds');
}

/** The same for every way to name a folder, before it exists and after. */
const realPathOf = (given: string): string =>
  existsSync(given) ? realpathSync.native(given) : join(realPathOf(dirname(resolve(given))), basename(resolve(given)));

const folderOf = (out: string): string => join(buildsFolder(), hashOf(realPathOf(out)).slice(0, 32));

function isAlive(pid: number): boolean {
  try {
    return pid > 0 && pid !== process.pid && process.kill(pid, 0);
  } catch {
    return false;
  }
}

function aboutIn(folder: string): z.infer<typeof about> | undefined {
  try {
    return about.parse(JSON.parse(readFileSync(join(folder, ABOUT), 'utf8')));
  } catch {
    return undefined;
  }
}

function forgetAbandoned(builds: string): void {
  for (const folder of readdirSync(builds).map((name) => join(builds, name))) {
    const { mtimeMs = Date.now() } = statSync(folder, { throwIfNoEntry: false }) ?? {};
    const { out } = (Date.now() - mtimeMs > FORGET_AFTER_MS && aboutIn(folder)) || {};
    if (out && !existsSync(out)) rmSync(folder, { recursive: true, force: true });
  }
}

export class InUse extends Error {}

export class SavedBuild {
  private constructor(
    readonly folder: string,
    readonly run: string,
    readonly flags: Remembered,
  ) {}

  static exists(out: string): boolean {
    return existsSync(join(folderOf(out), LOG));
  }

  /** A lock whose process has ended is taken over. */
  static #lock(out: string): string {
    const folder = folderOf(out);
    const lock = join(folder, LOCK);
    // It holds the project's code and the whole conversation.
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    if (existsSync(lock) && !isAlive(Number(readFileSync(lock, 'utf8')))) rmSync(lock, { force: true });
    try {
      writeFileSync(lock, String(process.pid), { flag: 'wx' });
    } catch (cause) {
      if (!existsSync(lock)) throw cause;
      const pid = readFileSync(lock, 'utf8');
      throw new InUse(`Process ${pid} is building in ${out}. If that is no Tabwright, delete ${lock}.`, { cause });
    }
    return folder;
  }

  /** It takes the place of an earlier build's in the same folder. */
  static begin(out: string, run: string, flags: Remembered): SavedBuild {
    try {
      const folder = SavedBuild.#lock(out);
      for (const name of [LOG, CONTENTS]) rmSync(join(folder, name), { recursive: true, force: true });
      mkdirSync(join(folder, CONTENTS));
      forgetAbandoned(dirname(folder));
      return new SavedBuild(folder, run, toRemember(flags)).#describe(out);
    } catch (error) {
      if (error instanceof InUse) throw error;
      return cannot('write', buildsFolder())(error as NodeJS.ErrnoException);
    }
  }

  /** `flags` add to those that it had. */
  static open(out: string, flags: Remembered): SavedBuild {
    const folder = folderOf(out);
    if (SavedBuild.exists(out)) mendLastLine(join(SavedBuild.#lock(out), LOG));
    if (!existsSync(join(folder, LOG)))
      throw new Error(
        `No build in ${out} is on record in ${dirname(folder)}. Give the folder that was its --out, where it was then.`,
      );
    const found = aboutIn(folder);
    if (!found) throw new Error(`${join(folder, ABOUT)} is damaged, or from a newer Tabwright.`);
    return new SavedBuild(folder, found.run, { ...found.flags, ...toRemember(flags) }).#describe(out, found.flags);
  }

  /** Of the flags that `resume` is given, only --git lasts. */
  #describe(out: string, kept = this.flags): this {
    const flags = { ...kept, git: this.flags.git };
    const text = JSON.stringify({ format: FORMAT, out: realPathOf(out), run: this.run, flags });
    writeWhole(join(this.folder, ABOUT), (draft) => writeFileSync(draft, text));
    return this;
  }

  release(): void {
    rmSync(join(this.folder, LOCK), { force: true });
  }

  contentPath(hash: string): string {
    return join(this.folder, CONTENTS, hash);
  }

  readonly read = (hash: string): Promise<string> =>
    Promise.resolve().then(() => storedWithHash(readFileSync(this.contentPath(hash)), hash));

  /** A step's line comes after its files, so the log never names one that is not there. */
  append({ events, contents, imported }: Logged, source: string): void {
    for (const [from, hash] of imported)
      writeWhole(this.contentPath(hash), (draft) => copyFileSync(resolve(source, from), draft));
    for (const [hash, stored] of contents)
      writeWhole(this.contentPath(hash), (draft) => writeFileSync(draft, fromStored(stored)));
    appendWhole(join(this.folder, LOG), `${JSON.stringify({ events })}\n`);
  }

  mark(mark: Mark): void {
    appendWhole(join(this.folder, LOG), `${JSON.stringify(mark)}\n`);
  }

  readLog(): SavedLog {
    const [file, events] = [join(this.folder, LOG), [] as unknown[]];
    const log: Omit<SavedLog, 'events'> = { written: 0, committed: 0, extras: [] };
    for (const [index, text] of readFileSync(file, 'utf8').trimEnd().split('\n').entries()) {
      const { data } = line.safeParse(parseJson(text, `Line ${index + 1} of ${file}`));
      if (!data) throw new Error(`Line ${index + 1} of ${file} is damaged.`);
      for (const event of data.events) events.push(event);
      if (data.written !== undefined) log.written = data.written ? events.length : 0;
      log.committed = data.committed ?? log.committed;
      log.extras.push(...data.extras);
    }
    return { ...log, events: readLog(events) };
  }
}
