// Packages that are not bundled. micropip resolves them in a sandbox of its own, and they enter the others as bytes.
import { z } from 'zod';
import { hashOf } from '../../run/contents.ts';
import type { Downloads } from '../downloads.ts';
import { answerFetches, type BridgedRequest } from '../sandbox/fetch-bridge.ts';
import { JobAborted } from '../sandbox/sandbox.ts';
import { FOR_PROJECTS, RUNNER } from './archives.ts';
import { Interpreter } from './interpreter.ts';
import type { ResolveInput } from './guest/jobs/resolve.ts';

const CACHE = 'tabwright-packages';
const INSTALL_SECONDS = 300;
const LOOKUP_MS = 20_000;
const WHEEL_MS = 120_000;
/** After the index could not be reached, checks go on without it for this long. */
const RETRY_AFTER_MS = 60_000;
const WHEEL = /^https?:[^?#]*\.whl(\.metadata)?([?#]|$)/;

const names = z.array(z.string());
const found = z.object({
  packages: z.record(z.string(), z.object({ version: z.string(), modules: names, requires: names })),
  unavailable: z.array(z.tuple([z.string(), z.string()])),
});

export interface Installed extends z.infer<typeof found> {
  archive: Blob | null;
  /** Some are unavailable only because no index answered. */
  mayRecover: boolean;
}

export interface IndexSettings {
  /** The URL of a simple index, or empty for none. */
  url: () => string;
  /** Gets the requirement being installed, then null. */
  onProgress: (requirement: string | null) => void;
}

const withNone = (requirements: string[], reason: string): Installed => ({
  packages: {},
  unavailable: requirements.map((line) => [line, reason]),
  archive: null,
  mayRecover: requirements.length > 0,
});

/** A full disk must not fail a check, so whatever cannot be cached is only fetched again later. */
async function keep(url: string, response: Response): Promise<void> {
  await (await caches.open(CACHE)).put(url, response).catch(() => undefined);
}

export class PackageIndex {
  readonly #results = new Map<string, Promise<Installed>>();

  constructor(
    private readonly downloads: Downloads,
    private readonly settings: IndexSettings,
  ) {}

  install(requirements: string[]): Promise<Installed> {
    const index = this.settings.url().replace(/\/+$/, '');
    if (requirements.length === 0 || !index) return Promise.resolve(withNone(requirements, 'no package index is set'));
    const key = `https://packages.invalid/${hashOf(JSON.stringify([index, requirements.toSorted(), FOR_PROJECTS]))}`;
    const result = this.#results.get(key) ?? this.#load(key, index, requirements);
    this.#results.set(key, result);
    result.catch(() => this.#results.delete(key));
    return result;
  }

  async #load(key: string, index: string, requirements: string[]): Promise<Installed> {
    const [facts, archive] = await Promise.all(
      [`${key}.json`, `${key}.zip`].map((url) => caches.match(url, { cacheName: CACHE })),
    );
    if (facts && archive)
      return { ...found.parse(await facts.json()), archive: await archive.blob(), mayRecover: false };

    const installed = await this.#resolve(index, requirements).finally(() => this.settings.onProgress(null));
    if (installed.mayRecover) setTimeout(() => this.#results.delete(key), RETRY_AFTER_MS);
    if (installed.unavailable.length === 0)
      await Promise.all([
        keep(`${key}.json`, Response.json(installed)),
        keep(`${key}.zip`, new Response(installed.archive)),
      ]);
    return installed;
  }

  async #resolve(index: string, requirements: string[]): Promise<Installed> {
    this.settings.onProgress(requirements.join(', '));
    const { sandbox } = await Interpreter.start(this.downloads, 'bare', ['micropip', 'packaging']);
    const { port1, port2 } = new MessageChannel();
    const unreachable = new Set<string>();
    let current = '';
    answerFetches(port1, (request) =>
      get(index, request).catch((error: unknown) => {
        unreachable.add(current);
        throw error;
      }),
    );
    const bundled = Object.fromEntries(Object.entries(FOR_PROJECTS).map(([name, { version }]) => [name, version]));
    const input: ResolveInput = { requirements, index, bundled, fixed: RUNNER, network: port2 };
    const onNotice = (line: unknown): void => this.settings.onProgress((current = String(line)));
    try {
      const answer = await sandbox.run('resolve', input, { seconds: INSTALL_SECONDS, onNotice, transfer: [port2] });
      const {
        archive,
        found: { packages, unavailable },
      } = z.object({ found, archive: z.instanceof(Uint8Array) }).parse(answer);
      // An index that answers 404 without CORS headers looks just like one that is down.
      const orUnreachable = `it is not in the index, or ${index} cannot be reached`;
      return {
        packages,
        unavailable: unavailable.map(([line, reason]) => [line, unreachable.has(line) ? orUnreachable : reason]),
        archive: new Blob([archive]),
        mayRecover: unavailable.some(([line]) => unreachable.has(line)),
      };
    } catch (error) {
      if (!(error instanceof JobAborted)) throw error;
      return withNone(requirements, `installing from ${index} failed (${error.message.slice(-200)})`);
    } finally {
      port1.close();
      sandbox.end();
    }
  }
}

/** Only the index's pages and wheels can be fetched. A wheel never changes, so it is fetched once. */
async function get(index: string, { url, accept }: BridgedRequest): Promise<Response> {
  const isWheel = WHEEL.test(url);
  if (!isWheel && !url.startsWith(`${index}/`)) throw new Error(`${url} is not part of the index.`);
  const cached = isWheel && (await caches.match(url, { cacheName: CACHE }));
  if (cached) return cached;
  const signal = AbortSignal.timeout(isWheel ? WHEEL_MS : LOOKUP_MS);
  const response = await fetch(url, {
    headers: { accept },
    credentials: 'omit',
    referrerPolicy: 'no-referrer',
    signal,
  });
  if (response.status >= 500 || response.status === 429) throw new Error(`${url} answered ${response.status}.`);
  if (isWheel && response.ok) await keep(url, response.clone());
  return response;
}
