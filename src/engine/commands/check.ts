// The engine's part of `tabwright check`.
import { bytesToHex } from '@noble/hashes/utils.js';
import { kindNamed } from '../../kinds/index.ts';
import { withJourneys, withPages } from '../../machine/checkers/app.ts';
import { withFormatErrors } from '../../machine/checkers/formats.ts';
import { CodeReader } from '../../machine/code-reader.ts';
import { gatesOf, runGates } from '../../machine/gates/index.ts';
import type { KindRules } from '../../machine/kind.ts';
import { toStored } from '../../run/binary.ts';
import { countTests, testsWith, type GatedCheck } from '../../run/check.ts';
import type { FileTree, ReadContent } from '../../run/contents.ts';
import { DEFAULT_SETTINGS } from '../../run/settings.ts';
import { verdictOf } from '../../run/verdict.ts';
import { secretIn } from '../../secrets/index.ts';
import type { Engine } from '../engine.ts';
import type { CheckResult, Placement, Report } from './api.ts';
import { plantFaults } from './mutate.ts';
import { chooseRuntime } from './placement.ts';

/** A file becomes text only if a gate reads it, since a folder may hold large ones. */
async function treeOf(project: ReadonlyMap<string, Uint8Array>): Promise<{ files: FileTree; read: ReadContent }> {
  const [files, contents] = [new Map<string, string>(), new Map<string, Uint8Array>()];
  for (const [path, bytes] of project) {
    const hash = bytesToHex(new Uint8Array(await crypto.subtle.digest('SHA-256', bytes as BufferSource)));
    files.set(path, hash);
    contents.set(hash, bytes);
  }
  return { files, read: (hash) => Promise.resolve(toStored(contents.get(hash) ?? new Uint8Array())) };
}

function linesOf({ report, findings }: GatedCheck, kind: KindRules): string[] {
  const inReport = new Set(gatesOf(kind).flatMap((gate) => (gate.refusal === 'check' ? gate.kind : [])));
  return [
    ...report.lint.map(({ path, line, column, message, code }) => `${path}:${line}:${column}: ${message} (${code})`),
    ...testsWith(report, 'failed').map(({ id, message = '' }) => `FAILED ${id}: ${message}`),
    ...findings.flatMap(({ kind: found, severity, path, line = 1, message }) =>
      inReport.has(found)
        ? []
        : `${severity}: ${message.split('\n', 1).join()}${path === undefined ? '' : ` (${path}:${line})`}`,
    ),
  ];
}

/** For a runtime that has a network. */
function leaveOutSecrets(project: Map<string, Uint8Array>, tell: Report): void {
  for (const [path, bytes] of project) {
    const secret = secretIn(path, toStored(bytes));
    if (!secret) continue;
    project.delete(path);
    tell({ lines: [`left out ${path}: ${secret.reason}`] });
  }
}

export async function checkFolder(
  engine: Engine,
  project: Map<string, Uint8Array>,
  tell: Report,
  seconds = DEFAULT_SETTINGS.checkSeconds,
  placement: Placement = {},
  mutateSeconds?: number,
): Promise<CheckResult> {
  const choice = chooseRuntime(placement, [...project.keys()]);
  if (choice.embeddedOnly === false) leaveOutSecrets(project, tell);
  const kind = kindNamed(choice.kind);
  const runtime = engine.runtimes.following(() => choice);
  const [{ files, read }, { syntax }] = [await treeOf(project), engine];
  // No later check follows, so a test that leans on the order of a Python set would pass every time.
  const limits = { seconds, signal: new AbortController().signal, needsRandomSeed: true };
  const tested = await withJourneys(await runtime.check(project, limits), project, runtime, limits);
  const parsed = await withFormatErrors(tested, files, files.keys(), new CodeReader(syntax, read, kind), kind);
  // Code that does not build or import has been reported already.
  const report =
    parsed.lint.length > 0 ? parsed : await withPages(parsed, { files: project, layout: kind }, runtime, limits);
  const gated = await runGates(kind, { files, read, syntax, report, run: null });
  const subject = { files: project, paths: null, layout: kind, runtime, syntax, limits };
  const planted = mutateSeconds ? await plantFaults(subject, mutateSeconds, report) : null;
  const findings = [...gated.findings, ...(planted?.findings ?? [])];
  return {
    verdict: verdictOf(findings),
    findings,
    tests: countTests(report),
    results: report.tests.map(({ id, outcome, message }) => ({ id, outcome, message })),
    errors: report.lint.length,
    ...(planted && { mutation: planted.mutation }),
    lines: linesOf({ report, findings }, kind),
  };
}
