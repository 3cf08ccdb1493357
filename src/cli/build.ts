import { statSync } from 'node:fs';
import { mkdir, readFile, stat } from 'node:fs/promises';
import { dirname, resolve, sep } from 'node:path';
import type { BuildRequest, BuildResult } from '../engine/commands/api.ts';
import { KINDS } from '../kinds/index.ts';
import { isNote } from '../run/findings.ts';
import { refuseLargeSpec } from '../sharing/limits.ts';
import type { Sifted } from '../sharing/sift-project.ts';
import { messageOf } from '../util/message-of.ts';
import type { Call, Connect } from './connect.ts';
import { requireEmpty, withMirror } from './mirror.ts';
import { BAD_INPUT, cannot, describeFinding, describeResult, exitCodeOf, findingsAsJson, plainLine } from './output.ts';
import { usePackageSources, type PackageSources } from './package-sources.ts';
import { sendFiles, siftFolder } from './project-folder.ts';
import { requireWritable, writeInPieces } from './write-file.ts';

interface Options extends PackageSources, Omit<BuildRequest, 'spec' | 'key' | 'checkSeconds' | 'project' | 'kind'> {
  domain?: string;
  out: string;
  from?: string;
  includeSecret?: string[];
  patch?: string;
  patchAcceptance?: boolean;
  epub?: string;
  site?: string;
  saveRun?: string;
  timeout?: number;
  strict?: boolean;
  json?: boolean;
}

const MAX_LISTED = 50;

function describeUsage({ calls, inputTokens, outputTokens, cost }: BuildResult['summary']['usage']): string {
  const tokens = inputTokens === null ? 'tokens unknown' : `${inputTokens} tokens in, ${String(outputTokens)} out`;
  return `${calls} calls, ${tokens}, cost ${cost === null ? 'unknown' : `$${cost.toFixed(2)}`}`;
}

function print(
  { summary, findings, requirements, mutation, message, details }: BuildResult,
  asJson: boolean,
  isExamined: boolean,
): void {
  const { verdict, tests, errors, usage } = summary;
  const status = ['complete', 'stuck', 'budget'].includes(summary.status) ? summary.status : 'error';
  for (const note of findings.filter(isNote)) console.error(describeFinding(note));
  if (status !== 'complete') console.error(`${status}: ${plainLine(message ?? 'The run was interrupted.')}`);
  if (asJson) {
    console.log(
      JSON.stringify({
        status,
        verdict,
        tests,
        errors,
        ...details,
        usage,
        requirements,
        mutation,
        findings: findingsAsJson(findings),
      }),
    );
    return;
  }
  console.log(`${status}: ${describeResult(tests, errors)}`);
  const against = findings.filter((finding) => !isNote(finding));
  for (const finding of against.slice(0, MAX_LISTED)) console.log(describeFinding(finding));
  if (against.length > MAX_LISTED) console.log(`and ${against.length - MAX_LISTED} more, which --json lists`);
  const proven = requirements.filter((each) => each.status === 'proven').length;
  if (isExamined && requirements.length > 0)
    console.log(`requirements: ${proven} of ${requirements.length} proven, by tests that a model wrote`);
  if (verdict) console.log(`verdict: ${verdict}`);
  console.log(describeUsage(usage));
}

/** Checked first, since finding out after the build would lose the run. */
function requireExportable(file: string, flag: string, out: string): void {
  if (`${resolve(file)}${sep}`.startsWith(out + sep))
    throw new Error(`${flag} must lie outside --out, which holds only the project.`);
  const existing = statSync(file, { throwIfNoEntry: false });
  if (existing?.isDirectory()) throw new Error(`Cannot write ${file}: it is a folder.`);
  if (existing?.isFile() !== false) requireWritable(dirname(file), file);
}

async function saveExport(call: Call, form: string, file: string): Promise<void> {
  await mkdir(dirname(file), { recursive: true }).catch(cannot('write', file));
  await call('startExport', form);
  await writeInPieces(file, async () => {
    const piece = await call('exportedPiece');
    return piece === null ? null : Buffer.from(piece, 'base64');
  });
}

function describeProject({ files, leftOut, repositoryPath }: Sifted, wanted: string[]): BuildRequest['project'] {
  const withSecrets = wanted.map((path) => path.replaceAll('\\', '/').replace(/^\.\//, ''));
  const unknown = withSecrets.find((path) => !files.has(path));
  if (unknown !== undefined)
    throw new Error(
      `--include-secret names ${unknown}, which is not among the project’s files. Give its path from the folder of --from. A file that git ignores cannot come in.`,
    );
  const executable = Object.fromEntries([...files].map(([path, { isExecutable }]) => [path, isExecutable]));
  return { leftOut, repositoryPath, executable, withSecrets };
}

export async function build(
  connect: Connect,
  specPath: string,
  {
    domain: kind,
    strict = false,
    out,
    from,
    includeSecret = [],
    saveRun,
    patch,
    patchAcceptance = false,
    epub,
    site,
    timeout,
    packageIndex,
    npmRegistry,
    json = false,
    ...options
  }: Options,
): Promise<number> {
  if (patch && from === undefined) throw new Error('--patch needs --from, the project that it applies to.');
  if (patchAcceptance && !patch) throw new Error('--patch-acceptance needs --patch.');
  if (includeSecret.length > 0 && from === undefined) throw new Error('--include-secret needs --from.');
  const withEpub = KINDS.flatMap(({ name, exports }) =>
    exports?.some(({ extension }) => extension === 'epub') ? name : [],
  );
  if (epub && !withEpub.includes(kind ?? '')) throw new Error(`--epub needs --domain ${withEpub.join(' or ')}.`);
  refuseLargeSpec(specPath, (await stat(specPath).catch(cannot('read the spec', specPath))).size);
  const spec = await readFile(specPath, 'base64').catch(cannot('read the spec', specPath));
  await requireEmpty(out);
  const exports = [
    ['run', '--save-run', saveRun],
    [patchAcceptance ? 'with-acceptance.patch' : 'patch', '--patch', patch],
    ['epub', '--epub', epub],
    ['site.zip', '--site', site],
  ] as const;
  for (const [, flag, file] of exports) if (file) requireExportable(file, flag, resolve(out));
  const project = from === undefined ? null : await siftFolder(from);

  const { TABWRIGHT_API_KEY: key = '', TABWRIGHT_API_KEY_WORKSPACE: workspace } = process.env;
  const given = project ? describeProject(project, includeSecret) : undefined;
  const request = { ...options, kind, spec, key, workspace, checkSeconds: timeout, project: given };
  const failures: string[] = [];
  const run = async (call: Call): Promise<BuildResult> => {
    await usePackageSources(call, { packageIndex, npmRegistry });
    if (project) await sendFiles(call, project);
    const built = await call('build', request);
    // One export that fails costs neither the others nor the result.
    for (const [form, , file] of exports)
      if (file && (form === 'run' || form.endsWith('patch') || built.summary.status === 'complete'))
        await saveExport(call, form, file).catch((error: unknown) => failures.push(messageOf(error)));
    return built;
  };
  const built = await withMirror(connect, out, run, from);
  print(built, json, options.acceptance !== false);
  if (failures.length > 0) throw new Error(failures.join(' '));
  return built.summary.status === 'error' ? BAD_INPUT : exitCodeOf(built.summary.verdict, strict);
}
