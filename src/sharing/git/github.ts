// GitHub's REST API for git data. Its git protocol takes no request from another origin's page.
import { base64 } from '@scure/base';
import { z } from 'zod';
import { fromStored } from '../../run/binary.ts';
import { sleep } from '../../util/sleep.ts';
import { bytesOf } from './revision.ts';

export const GITHUB_API = 'https://api.github.com';
/** For a limit on the rate of requests. */
const PATIENCE = { waits: 3, seconds: 90 };
/** Of one request for a tree. */
const BATCH = { entries: 300, characters: 3e6 };

const object = z.object({ sha: z.string() });
const repository = z.object({
  full_name: z.string(),
  private: z.boolean(),
  default_branch: z.string(),
  html_url: z.url({ protocol: /^https?$/ }),
});
const commits = z.array(object.extend({ commit: z.object({ message: z.string(), tree: object }) }));
const tree = z.object({
  truncated: z.boolean(),
  tree: z.array(object.extend({ path: z.string(), mode: z.string(), type: z.string() })),
});
const refusal = z.object({
  message: z.string().catch(''),
  errors: z.array(z.object({ message: z.string() })).catch([]),
});

export type Repository = z.infer<typeof repository>;
export type RemoteCommit = z.infer<typeof commits>[number];
export type RemoteFiles = Map<string, { sha: string; mode: string }>;
/** `stored` is null for a file that goes. */
export interface Change {
  path: string;
  mode: string;
  stored: string | null;
}

class Refused extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(
      status === 401
        ? 'GitHub does not accept that token. It may have expired.'
        : `GitHub refused: ${message} (${status}).`,
    );
  }
}

const orNullFor =
  (...statuses: number[]) =>
  (error: unknown): Promise<null> =>
    error instanceof Refused && statuses.includes(error.status)
      ? Promise.resolve(null)
      : Promise.reject(error as Error);

const inPath = (name: string): string => name.split('/').map(encodeURIComponent).join('/');

export class GitHub {
  constructor(
    private readonly api: string,
    private readonly token: string,
    private readonly signal: AbortSignal,
  ) {}

  async #ask<Result>(
    method: string,
    path: string,
    shape: z.ZodType<Result>,
    body?: object,
    waits = 0,
  ): Promise<Result> {
    const { signal } = this;
    const headers = { authorization: `Bearer ${this.token}`, accept: 'application/vnd.github+json' };
    // It lets a browser keep an answer for a minute.
    const options = { method, headers, body: JSON.stringify(body), cache: 'no-store', signal } as const;
    const response = await fetch(`${this.api}${path}`, options).catch((cause: unknown) => {
      signal.throwIfAborted();
      throw new Error(`${this.api} could not be reached.`, { cause });
    });
    const answer: unknown = await response.json().catch(() => ({}));
    if (response.ok)
      return shape
        .parseAsync(answer)
        .catch(() => Promise.reject(new Error(`${this.api} does not answer as GitHub does.`)));
    const seconds = Number(response.headers.get('retry-after') ?? Infinity);
    if (seconds <= PATIENCE.seconds && waits < PATIENCE.waits)
      return sleep(seconds * 1000, signal).then(() => this.#ask(method, path, shape, body, waits + 1));
    const { message, errors } = refusal.catch({ message: '', errors: [] }).parse(answer);
    throw new Refused(
      response.status,
      (errors[0]?.message ?? message).replaceAll(this.token, '…').replace(/\.$/, '').slice(0, 300),
    );
  }

  login(): Promise<string> {
    return this.#ask('GET', '/user', z.object({ login: z.string() })).then(({ login }) => login);
  }

  find(name: string): Promise<Repository | null> {
    return this.#ask('GET', `/repos/${name}`, repository).catch(orNullFor(404));
  }

  /** `organisation` is null for the user's own account. */
  create(organisation: string | null, name: string, isPrivate: boolean): Promise<Repository> {
    return this.#ask('POST', organisation ? `/orgs/${organisation}/repos` : '/user/repos', repository, {
      name,
      private: isPrivate,
    });
  }

  /** The latest hundred, newest first. Null if there is no such branch. */
  commits(name: string, branch: string): Promise<RemoteCommit[] | null> {
    const query = new URLSearchParams({ sha: branch, per_page: '100' });
    return this.#ask('GET', `/repos/${name}/commits?${query.toString()}`, commits).catch(orNullFor(404, 409));
  }

  /** The only way to a first commit: an empty repository takes no git data. */
  async begin(name: string, path: string, stored: string, message: string): Promise<RemoteCommit> {
    const made = z.object({ commit: object.extend({ message: z.string(), tree: object }) });
    const body = { message, content: base64.encode(bytesOf(stored)) };
    const { commit } = await this.#ask('PUT', `/repos/${name}/contents/${inPath(path)}`, made, body);
    return { sha: commit.sha, commit };
  }

  async files(name: string, sha: string): Promise<RemoteFiles> {
    const found = await this.#ask('GET', `/repos/${name}/git/trees/${sha}?recursive=1`, tree);
    if (found.truncated) throw new Error(`${name} is too large to push to from here. Export a patch instead.`);
    return new Map(found.tree.flatMap(({ path, type, ...rest }) => (type === 'tree' ? [] : [[path, rest]])));
  }

  /** Resolves to the new tree. */
  async change(name: string, base: string, changes: readonly Change[]): Promise<string> {
    let [sha, entries, size] = [base, [] as object[], 0];
    for (const [index, { path, mode, stored }] of changes.entries()) {
      entries.push({ path, mode, type: 'blob', ...(await this.#contentOf(name, stored)) });
      if (
        (size += stored?.length ?? 0) < BATCH.characters &&
        entries.length < BATCH.entries &&
        index < changes.length - 1
      )
        continue;
      const made = await this.#ask('POST', `/repos/${name}/git/trees`, object, { base_tree: sha, tree: entries }).catch(
        orNullFor(403, 404),
      );
      if (!made)
        throw new Error(
          'GitHub does not let this token write those files. It needs to write Contents and Workflows, or have the scopes “repo” and “workflow”.',
        );
      [sha, entries, size] = [made.sha, [], 0];
    }
    return sha;
  }

  async #contentOf(name: string, stored: string | null): Promise<{ sha: string | null } | { content: string }> {
    if (stored === null) return { sha: null };
    const content = fromStored(stored);
    if (typeof content === 'string' && content !== '') return { content };
    return this.#ask('POST', `/repos/${name}/git/blobs`, object, {
      content: base64.encode(bytesOf(stored)),
      encoding: 'base64',
    });
  }

  commit(name: string, message: string, treeSha: string, parent: string): Promise<string> {
    return this.#ask('POST', `/repos/${name}/git/commits`, object, { message, tree: treeSha, parents: [parent] }).then(
      ({ sha }) => sha,
    );
  }

  /** It never forces, so a commit that has come in meanwhile is not lost. */
  async point(name: string, branch: string, sha: string, isNew: boolean): Promise<void> {
    if (isNew) await this.#ask('POST', `/repos/${name}/git/refs`, z.unknown(), { ref: `refs/heads/${branch}`, sha });
    else
      await this.#ask('PATCH', `/repos/${name}/git/refs/heads/${inPath(branch)}`, z.unknown(), { sha, force: false });
  }
}
