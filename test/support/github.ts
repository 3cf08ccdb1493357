// A stand-in for GitHub's REST API on loopback, over bare repositories that native git keeps.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { folderWith } from './folders.ts';
import { git } from './git.ts';
import { listen } from './model-server.ts';

export const TOKEN = 'token-for-the-stand-in-0123456789';
const LOGIN = 'tester';

type Answer = [status: number, body: unknown];
const refusal = (status: number, message: string): Answer => [status, { message }];

export async function startGitHub() {
  const root = folderWith();
  const rules = { mayWriteWorkflows: true, busyOnce: false, isPrivate: true };
  const folderOf = (name: string) => join(root, name);
  function create(name: string) {
    git(root, 'init', '--quiet', '--bare', '--initial-branch=main', folderOf(name));
    return folderOf(name);
  }

  function inRepository(name: string, method: string, route: string, query: URLSearchParams, body): Answer {
    const cwd = folderOf(name);
    const env = { ...process.env, GIT_INDEX_FILE: join(cwd, 'scratch-index') };
    const run = (args: string[], input?: string | Buffer) =>
      execFileSync('git', args, { cwd, env, input, encoding: 'utf8', stdio: 'pipe' }).trim();
    const blob = (content: string | Buffer) => run(['hash-object', '-w', '--stdin'], content);
    const has = (branch: string) => git(cwd, 'for-each-ref', `refs/heads/${branch}`) !== '';
    const commit = (message: string, tree: string, parents: string[]) =>
      git(cwd, 'commit-tree', '-m', message, tree, ...parents.flatMap((each) => ['-p', each])).trim();
    const describe = (sha: string) => ({
      message: run(['log', '-1', '--format=%B', sha]),
      tree: { sha: run(['rev-parse', `${sha}^{tree}`]) },
    });
    function treeOf(base: string | null, entries): string {
      run(['read-tree', base ?? '--empty']);
      for (const { path, mode, sha, content } of entries) {
        if (sha === null && !run(['ls-files', '--cached', path])) throw new Error('GitRPC::BadObjectState');
        run(
          ['update-index', '--index-info'],
          sha === null ? `0 ${'0'.repeat(40)}\t${path}\n` : `${mode} ${sha ?? blob(content)}\t${path}\n`,
        );
      }
      return run(['write-tree']);
    }

    if (route === '')
      return [
        200,
        { full_name: name, private: rules.isPrivate, default_branch: 'main', html_url: `https://github.test/${name}` },
      ];
    if (method === 'PUT' && route.startsWith('/contents/') && !has('main')) {
      const entry = {
        path: route.slice('/contents/'.length),
        mode: '100644',
        content: Buffer.from(body.content, 'base64'),
      };
      const sha = commit(body.message, treeOf(null, [entry]), []);
      run(['update-ref', 'refs/heads/main', sha]);
      return [201, { commit: { sha, ...describe(sha) } }];
    }
    if (!has('main')) return refusal(409, 'Git Repository is empty.');
    if (route === '/commits')
      return has(query.get('sha')!)
        ? [
            200,
            run(['rev-list', '-100', query.get('sha')!])
              .split('\n')
              .map((sha) => ({ sha, commit: describe(sha) })),
          ]
        : refusal(404, 'Not Found');
    if (method === 'GET' && route.startsWith('/git/trees/')) {
      const lines = run(['ls-tree', '-r', '-t', '-z', route.split('/')[3]]).matchAll(/(\d+) (\w+) (\w+)\t([^\0]+)/g);
      return [
        200,
        { truncated: false, tree: [...lines].map(([, mode, type, sha, path]) => ({ mode, type, sha, path })) },
      ];
    }
    if (route === '/git/blobs') return [201, { sha: blob(Buffer.from(body.content, 'base64')) }];
    if (route === '/git/trees')
      return rules.mayWriteWorkflows || !body.tree.some(({ path }) => path.startsWith('.github/workflows/'))
        ? [201, { sha: treeOf(body.base_tree, body.tree) }]
        : refusal(404, 'Not Found');
    if (route === '/git/commits') return [201, { sha: commit(body.message, body.tree, body.parents) }];
    if (route === '/git/refs') return [201, run(['update-ref', body.ref, body.sha, ''])];
    const ref = route.replace('/git/', '');
    run(['merge-base', '--is-ancestor', ref, body.sha]);
    return [200, run(['update-ref', ref, body.sha])];
  }

  function answer(method: string, { pathname, searchParams }: URL, body): Answer {
    if (pathname === '/user') return [200, { login: LOGIN }];
    if (pathname === '/user/repos') create(`${LOGIN}/${body.name}`);
    const [, name = `${LOGIN}/${body?.name}`, route = ''] =
      /^\/repos\/([^/]+\/[^/]+)(.*)/.exec(decodeURIComponent(pathname)) ?? [];
    try {
      return existsSync(folderOf(name))
        ? inRepository(name, method, route, searchParams, body)
        : refusal(404, 'Not Found');
    } catch (error) {
      return refusal(422, (error as Error).message);
    }
  }

  const { origin, close } = await listen(async (request, response) => {
    const headers = {
      'access-control-allow-origin': '*',
      'access-control-allow-headers': 'authorization, content-type',
      'access-control-allow-methods': 'GET, POST, PUT, PATCH',
    };
    if (request.method === 'OPTIONS') return response.writeHead(204, headers).end();
    const body = await text(request);
    if (rules.busyOnce && request.method === 'POST') {
      rules.busyOnce = false;
      return response.writeHead(403, { ...headers, 'retry-after': '0' }).end('{"message":"secondary rate limit"}');
    }
    const [status, result] =
      request.headers.authorization === `Bearer ${TOKEN}`
        ? answer(request.method!, new URL(request.url!, origin), body && JSON.parse(body))
        : refusal(401, 'Bad credentials');
    response.writeHead(status, headers).end(JSON.stringify(result));
  });
  return {
    url: origin,
    close,
    rules,
    create: (name: string) => create(`${LOGIN}/${name}`),
    folderOf: (name: string) => folderOf(`${LOGIN}/${name}`),
  };
}
