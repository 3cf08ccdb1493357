import type { Downloads } from '../downloads.ts';
import type { Sandbox } from '../sandbox/sandbox.ts';
import { Standby } from '../sandbox/standby.ts';
import { BUNDLED } from './archives.ts';
import { Interpreter, type Packages } from './interpreter.ts';
import { withDependencies } from './packages.ts';

/** Slow to import, and safe to import before the project's own code. */
const WORTH_PRELOADING = new Map([
  ['flask', ['flask', 'flask.testing']],
  ['flask-sqlalchemy', ['flask_sqlalchemy', 'sqlalchemy.dialects.sqlite']],
  ['sqlalchemy', ['sqlalchemy.orm', 'sqlalchemy.dialects.sqlite']],
  ['requests', ['requests']],
  ['pyjwt', ['jwt']],
  ['pydantic', ['pydantic.main', 'pydantic.fields', 'pydantic.type_adapter', 'pydantic.json_schema']],
  ['fastapi', ['fastapi', 'fastapi.security']],
  ['anyio', ['anyio.pytest_plugin', 'anyio.from_thread', 'anyio._backends._asyncio']],
  ['httpx', ['httpx']],
  ['httpx2', ['httpx2']],
  ['django', ['django.db.models', 'django.forms', 'django.template.defaulttags', 'django.urls', 'django.test']],
  ['numpy', ['numpy']],
  ['pandas', ['pandas']],
]);

/** A hash seed is due for a change after this many jobs, and is changed in the next pause of this length. */
const JOBS_PER_SEED = 3;
const PAUSE_MS = 5000;

/** The interpreters that run a project's code. One is kept, and is rolled back after each job. */
export class Testers {
  readonly #standby = new Standby(() => this.#start());
  /** What the latest project needed: the next job most likely needs the same. */
  #expected: Packages = { bundled: [], archive: null, fetched: [] };
  #expectsRandomSeed = false;
  #jobsWithSeed = 0;
  #pause: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly downloads: Downloads) {}

  warm(): Promise<void> {
    return this.#standby.fill();
  }

  /** An interpreter that has these packages and no others, and shows no trace of any project. */
  async take(packages: Packages, needsRandomSeed = false): Promise<Interpreter> {
    clearTimeout(this.#pause);
    this.#expected = packages;
    this.#expectsRandomSeed = needsRandomSeed;
    const waiting = await this.#standby.take();
    if (waiting.canGet(packages) && !(needsRandomSeed && waiting.isFromSnapshot)) return prepared(waiting, packages);
    waiting.sandbox.end();
    return this.#start(packages, needsRandomSeed);
  }

  async use<T>(packages: Packages, job: (sandbox: Sandbox) => Promise<T>, needsRandomSeed = false): Promise<T> {
    const interpreter = await this.take(packages, needsRandomSeed);
    try {
      return await job(interpreter.sandbox);
    } finally {
      this.#standby.putBack(interpreter, interpreter.rollBack());
      clearTimeout(this.#pause);
      if (++this.#jobsWithSeed >= JOBS_PER_SEED) this.#pause = setTimeout(() => this.#changeSeed(), PAUSE_MS);
    }
  }

  async #start(packages = this.#expected, needsRandomSeed = this.#expectsRandomSeed): Promise<Interpreter> {
    return prepared(await Interpreter[needsRandomSeed ? 'startAfresh' : 'start'](this.downloads, 'tester'), packages);
  }

  /**
   * A snapshot holds the seed of `hash`, which orders sets. Natively that changes in every process, so a test that
   * leans on one order must not pass here for ever.
   */
  #changeSeed(): void {
    this.#jobsWithSeed = 0;
    Interpreter.startAfresh(this.downloads, 'tester')
      .then((interpreter) => prepared(interpreter, this.#expected))
      .then((interpreter) => this.#standby.replace(interpreter))
      // The present one still serves.
      .catch(() => undefined);
  }
}

async function prepared(interpreter: Interpreter, packages: Packages): Promise<Interpreter> {
  const names = [...withDependencies(BUNDLED, packages.bundled), ...packages.fetched];
  const preload = names.flatMap((name) => WORTH_PRELOADING.get(name) ?? []);
  await interpreter.prepareFor(packages, preload);
  return interpreter;
}
