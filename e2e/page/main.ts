// The command's page, with a way to the runtimes themselves. It is built apart from dist/, so that none of it ships.
import { startEngine } from '../../src/cli/page/start.ts';
import type { EncodedFiles, Placement } from '../../src/engine/commands/api.ts';
import { chooseRuntime } from '../../src/engine/commands/placement.ts';
import { decodeFiles } from '../../src/engine/commands/transport.ts';
import type { Script } from '../../src/run/runtime.ts';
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

const api = {
  ...commands,
  warm: (placement?: Placement) => runtimeFor([], placement).then((runtime) => runtime.warm()),
  report: async (files: EncodedFiles, seconds?: number, placement?: Placement) =>
    (await runtimeFor(files, placement)).check(decodeFiles(files), within(seconds)),
  run: async (files: EncodedFiles, script: Script, seconds?: number, placement?: Placement) =>
    (await runtimeFor(files, placement)).run(decodeFiles(files), script, within(seconds)),
  coverage: async (files: EncodedFiles) => (await runtimeFor(files)).coverage?.(decodeFiles(files), within()),
  gradeReferences: (files: EncodedFiles, caseSeconds?: number) => gradeReferences(engine, files, caseSeconds),
};
export type TestApi = typeof api;

Object.assign(window, { tabwright: api });
