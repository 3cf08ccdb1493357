import type { CheckResult, Placement } from '../engine/commands/api.ts';
import { SAMPLE_SECONDS } from '../run/mutants.ts';
import type { Connect } from './connect.ts';
import { describeResult, exitCodeOf, findingsAsJson, plainLine, printProgress, SUCCESS } from './output.ts';
import { usePackageSources, type PackageSources } from './package-sources.ts';
import { sendFiles, siftFolder, warnOfLeftOut } from './project-folder.ts';

interface Options extends PackageSources, Pick<Placement, 'runtime'> {
  domain?: string;
  timeout?: number;
  strict?: boolean;
  json?: boolean;
  listTests?: boolean;
  mutate?: boolean;
  mutateSeconds?: number;
}

function print(path: string, result: CheckResult, asJson: boolean, listsTests: boolean): void {
  const { verdict, findings, tests, errors, mutation, lines } = result;
  const results = listsTests ? result.results : undefined;
  console.log(
    asJson
      ? JSON.stringify({ path, tests, errors, verdict, mutation, findings: findingsAsJson(findings), results })
      : `${plainLine(path)}: ${describeResult(tests, errors)}`,
  );
  if (!asJson) for (const { id, outcome } of results ?? []) console.log(`  ${outcome} ${plainLine(id)}`);
  for (const line of lines) console[asJson ? 'error' : 'log'](`  ${plainLine(line)}`);
  if (!asJson) console.log(`  verdict: ${verdict}`);
}

export async function check(
  connect: Connect,
  folders: string[],
  {
    domain: kind,
    runtime,
    timeout,
    packageIndex,
    npmRegistry,
    strict = false,
    json = false,
    listTests = false,
    mutate = false,
    mutateSeconds = SAMPLE_SECONDS,
  }: Options,
): Promise<number> {
  // A mistyped folder is reported before any time is spent on the others.
  const listed = await Promise.all(folders.map(async (folder) => ({ folder, sifted: await siftFolder(folder) })));
  return connect(async (call) => {
    await usePackageSources(call, { packageIndex, npmRegistry });
    let exitCode = SUCCESS;
    for (const { folder, sifted } of listed) {
      warnOfLeftOut(folder, sifted);
      await sendFiles(call, sifted);
      const result = await call('check', timeout, { kind, runtime }, mutate ? mutateSeconds : undefined);
      print(folder, result, json, listTests);
      exitCode ||= exitCodeOf(result.verdict, strict);
    }
    return exitCode;
  }, printProgress);
}
