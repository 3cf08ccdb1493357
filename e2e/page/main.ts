// The command's page, with a way to the runtimes themselves. It is built apart from dist/, so that none of it ships.
import { startEngine } from '../../src/cli/page/start.ts';
import type { EncodedFiles, Placement } from '../../src/engine/commands/api.ts';
import { chooseRuntime } from '../../src/engine/commands/placement.ts';
import { decodeFiles } from '../../src/engine/commands/transport.ts';
import { kindNamed } from '../../src/kinds/index.ts';
import { Planter } from '../../src/machine/mutation/planter.ts';
import { trySample } from '../../src/machine/mutation/sample.ts';
import type { Route } from '../../src/run/browsing.ts';
import type { Mutant } from '../../src/run/mutants.ts';
import type { Script } from '../../src/run/runtime.ts';
import type { HostedSite } from '../../src/run/site.ts';
import { gradeReferences } from './grade-references.ts';

const { engine, commands } = await startEngine();
const runtimeFor = (files: EncodedFiles, placement: Placement = {}) =>
  engine.runtimes.get(
    chooseRuntime(
      placement,
      files.map(([path]) => path),
    ),
  );
const within = (seconds = 60) => ({ seconds, signal: new AbortController().signal });

export interface Visit {
  method?: string;
  url: string;
  headers?: Record<string, string>;
  body?: string;
}

let hosted: HostedSite;

const api = {
  ...commands,
  warm: (placement?: Placement) => runtimeFor([], placement).then((runtime) => runtime.warm()),
  report: async (files: EncodedFiles, seconds?: number, placement?: Placement) =>
    (await runtimeFor(files, placement)).check(decodeFiles(files), within(seconds)),
  testsOf: async (files: EncodedFiles) =>
    (await runtimeFor(files, { kind: 'node' })).check(decodeFiles(files), within(), { lint: [], tests: null }),
  run: async (files: EncodedFiles, script: Script, seconds?: number, placement?: Placement) =>
    (await runtimeFor(files, placement)).run(decodeFiles(files), script, within(seconds)),
  browse: (files: EncodedFiles, route: Route, seconds?: number) =>
    engine.runtimes
      .following(() =>
        chooseRuntime(
          {},
          files.map(([path]) => path),
        ),
      )
      .browse(decodeFiles(files), route, within(seconds)),
  /** As `check --mutate` does, with the fate of every mutant. */
  async mutate(encoded: EncodedFiles, seconds = 600) {
    const [files, limits] = [decodeFiles(encoded), within()];
    const choice = chooseRuntime({}, [...files.keys()]);
    const runtime = engine.runtimes.following(() => choice);
    const subject = { files, paths: null, layout: kindNamed(choice.kind), runtime, syntax: engine.syntax, limits };
    const fates: (Mutant & { isCaught: boolean })[] = [];
    await Planter.use(subject, (planter) =>
      trySample(planter, { ...limits, seconds }, (mutant, isCaught) => fates.push({ ...mutant, isCaught })),
    );
    return fates;
  },
  coverage: async (files: EncodedFiles) => (await runtimeFor(files)).coverage?.(decodeFiles(files), within()),
  async host(files: EncodedFiles) {
    const runtime = await runtimeFor(files, { runtime: 'webcontainer' });
    hosted = (await runtime.serve(decodeFiles(files), () => undefined)) as HostedSite;
    return hosted.url;
  },
  follow: (files: EncodedFiles) => hosted.update(decodeFiles(files)),
  /** Starts the preview's server, and sends it each group of requests at once. */
  async visit(files: EncodedFiles, groups: Visit[][]) {
    let log = '';
    const site = await (await runtimeFor(files)).serve(decodeFiles(files), (text) => (log += text));
    if (!site || 'url' in site) throw new Error('There is no app to visit');
    const answers: string[] = [];
    const send = async ({ method = 'GET', url, headers = {}, body }: Visit) => {
      const bytes = new TextEncoder().encode(body);
      const response = await site.request({
        method,
        url,
        headers: Object.entries({ host: 'localhost', ...headers }),
        body: bytes,
      });
      return `${response.status} ${new TextDecoder().decode(response.body.subarray(0, 200))}`;
    };
    for (const group of groups) answers.push(...(await Promise.all(group.map(send))));
    site.close();
    return { answers, log };
  },
  gradeReferences: (files: EncodedFiles, caseSeconds?: number) => gradeReferences(engine, files, caseSeconds),
};
export type TestApi = typeof api;

Object.assign(window, { tabwright: api });
