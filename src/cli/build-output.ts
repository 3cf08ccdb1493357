// What `build` and `resume` share: they follow the build, write its exports and print its result.
import { statSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { dirname, resolve, sep } from 'node:path';
import { quote } from 'shell-quote';
import type { BuildResult } from '../engine/commands/api.ts';
import { KINDS } from '../kinds/index.ts';
import { isNote } from '../run/findings.ts';
import { messageOf } from '../util/message-of.ts';
import type { BuildFolder } from './build-folder.ts';
import type { Call, Connect } from './connect.ts';
import { withMirror } from './mirror.ts';
import { BAD_INPUT, cannot, describeFinding, describeResult, exitCodeOf, findingsAsJson, plainLine } from './output.ts';
import { usePackageSources } from './package-sources.ts';
import type { Remembered } from './saved-build.ts';
import { requireWritable, writeInPieces } from './write-file.ts';

export interface Common extends Remembered {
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
  { summary, findings, requirements, isExamined, mutation, message, details }: BuildResult,
  asJson: boolean,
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

export function keyFromEnvironment(): { key: string; workspace?: string } {
  const { TABWRIGHT_API_KEY: key = '', TABWRIGHT_API_KEY_WORKSPACE: workspace } = process.env;
  return { key, workspace };
}

function exportsOf({
  saveRun,
  patch,
  patchAcceptance,
  epub,
  site,
}: Common): { form: string; flag: string; file: string }[] {
  return [
    { form: 'run', flag: '--save-run', file: saveRun ?? '' },
    { form: patchAcceptance ? 'with-acceptance.patch' : 'patch', flag: '--patch', file: patch ?? '' },
    { form: 'epub', flag: '--epub', file: epub ?? '' },
    { form: 'site.zip', flag: '--site', file: site ?? '' },
  ].filter(({ file }) => file);
}

export function checkExports(
  flags: Common,
  out: string,
  { kind = '', isImported }: { kind?: string; isImported: boolean },
): void {
  if (flags.patch && !isImported) throw new Error('--patch needs --from, the project that it applies to.');
  if (flags.patchAcceptance && !flags.patch) throw new Error('--patch-acceptance needs --patch.');
  const withEpub = KINDS.flatMap(({ name, exports }) =>
    exports?.some(({ extension }) => extension === 'epub') ? name : [],
  );
  if (flags.epub && !withEpub.includes(kind)) throw new Error(`--epub needs --domain ${withEpub.join(' or ')}.`);
  for (const { file, flag } of exportsOf(flags)) requireExportable(file, flag, resolve(out));
}

/** Resolves to the exit code. */
export async function buildTo(
  connect: Connect,
  out: string,
  folder: BuildFolder,
  flags: Common,
  start: (call: Call) => Promise<BuildResult>,
): Promise<number> {
  const failures: string[] = [];
  const run = async (call: Call): Promise<BuildResult> => {
    await usePackageSources(call, flags);
    const built = await start(call);
    // One export that fails costs neither the others nor the result.
    for (const { form, file } of exportsOf(flags))
      if (form === 'run' || form.endsWith('patch') || built.summary.status === 'complete')
        await saveExport(call, form, file).catch((error: unknown) => failures.push(messageOf(error)));
    return built;
  };
  const built = await withMirror(connect, out, run, folder.follow);
  const { status, verdict } = built.summary;
  if (status !== 'complete' && folder.isSaved) {
    const raised =
      status === 'budget'
        ? ', with a higher --max-cost or --max-calls'
        : status === 'stuck'
          ? ', perhaps with --hint TEXT'
          : '';
    console.error(plainLine(`To go on, run “tabwright resume ${quote([out])}”${raised}.`));
  }
  print(built, flags.json ?? false);
  if (failures.length > 0) throw new Error(failures.join(' '));
  return status === 'error' ? BAD_INPUT : exitCodeOf(verdict, flags.strict ?? false);
}
