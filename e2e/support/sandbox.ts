// The runtimes, as a test reaches them: through the test page in e2e/page.
import { test as base, type Page } from '@playwright/test';
import { openCommands } from '../../src/cli/headless.ts';
import type { EncodedFiles, Placement } from '../../src/engine/commands/api.ts';
import type { Route } from '../../src/run/browsing.ts';
import type { CheckReport } from '../../src/run/check.ts';
import type { Script } from '../../src/run/runtime.ts';
import { manifest } from '../../test/support/node-projects.ts';
import type { TestApi } from '../page/main.ts';
import { TEST_PAGE } from './ports.ts';

type Files = Record<string, string | Buffer>;

export const encode = (files: Files): EncodedFiles =>
  Object.entries(files).map(([path, content]) => [path, Buffer.from(content).toString('base64')]);

export const outcomes = ({ tests }: CheckReport) => Object.fromEntries(tests.map(({ id, outcome }) => [id, outcome]));

export async function openSandbox(page: Page, { url = TEST_PAGE, index = 'none' } = {}) {
  const call = await openCommands<TestApi>(page, url);
  await call('usePackageIndex', index);
  await call('useNpmRegistry', 'none');
  return {
    call,
    /** The kind of project is told from the paths. */
    check: (files: Files, seconds?: number) => call('report', encode(files), seconds),
    /** Of a Node project, with no lint. */
    testsOf: (files: Files) => call('testsOf', encode(files)),
    /** As `tabwright check` does, with the gates. */
    judge: (files: Files, placement?: Placement) =>
      call('receive', encode(files)).then(() => call('check', 60, placement)),
    browse: (files: Files, route: Route, seconds?: number) => call('browse', encode(files), route, seconds),
    mutate: (files: Files, seconds?: number) => call('mutate', encode(files), seconds),
    /** Serves it in WebContainers. */
    host: async (files: Files) => ({
      url: await call('host', encode(files)),
      follow: (now: Files) => call('follow', encode(now)),
    }),
    grade: (files: Files, caseSeconds?: number) => call('gradeReferences', encode(files), caseSeconds),
    /** Adds a package.json to a project that has none. */
    node(runtime: 'embedded' | 'webcontainer') {
      const project = (files: Files) => encode({ 'package.json': manifest(), ...files });
      const placement = { kind: 'node', runtime };
      return {
        check: (files: Files, seconds = 30) => call('report', project(files), seconds, placement),
        run: (files: Files, script: Script, seconds = 30) => call('run', project(files), script, seconds, placement),
      };
    },
  };
}

export type Sandbox = Awaited<ReturnType<typeof openSandbox>>;

/** `sandbox` is one page for all the tests of a worker, so that its runtimes start once. */
export const test = base.extend<object, { sandbox: Sandbox }>({
  sandbox: [
    async ({ browser }, use) => {
      const context = await browser.newContext();
      await use(await openSandbox(await context.newPage()));
      await context.close();
    },
    { scope: 'worker' },
  ],
});
