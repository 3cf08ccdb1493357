import { readFile, stat } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import type { BenchInput, BenchRequest, BenchResult } from '../engine/commands/api.ts';
import { decodeFile } from '../util/decode-file.ts';
import { KEY_VARIABLE, type Connect } from './connect.ts';
import { namesIn, withMirror } from './mirror.ts';
import { BAD_INPUT, cannot, FELL_SHORT, plainLine, SUCCESS } from './output.ts';
import { usePackageSources, type PackageSources } from './package-sources.ts';
import { FOR_AN_EXPERIMENT, listFolder, readAsBase64 } from './read-folder.ts';
import { mendLastLine } from './write-file.ts';

export const HEAD_FILE = 'experiment.json';

interface Options extends PackageSources {
  out: string;
  shard?: BenchRequest['shard'];
}

async function readInput(beside: string, path: string): Promise<BenchInput> {
  const target = resolve(beside, path.replaceAll('\\', '/'));
  const isFile = (await stat(target).catch(cannot('read', path))).isFile();
  const name = basename(target);
  const files = await (isFile ? readAsBase64(dirname(target), [name]) : readAsBase64(target, await listFolder(target)));
  return { path, name, isFile, files };
}

export function printBenchResult({ interruption, leaderboard }: BenchResult): number {
  for (const line of leaderboard) console.log(plainLine(line));
  if (!interruption) return SUCCESS;
  console.error(
    `${interruption.reason === 'paused' ? 'unfinished' : interruption.reason}: ${plainLine(interruption.message)}`,
  );
  return interruption.reason === 'error' ? BAD_INPUT : FELL_SHORT;
}

export async function bench(
  connect: Connect,
  manifest: string,
  { out, shard = { index: 1, count: 1 }, packageIndex, npmRegistry }: Options,
): Promise<number> {
  const name = basename(manifest);
  const text = decodeFile(await readFile(manifest).catch(cannot('read the manifest', manifest)), name);
  const existing = await namesIn(out);
  if (existing.length > 0 && !existing.includes(HEAD_FILE))
    throw new Error(`${out} is not empty, and holds no experiment to resume. Give an empty or new folder.`);
  for (const path of existing.length > 0 ? await listFolder(out, FOR_AN_EXPERIMENT) : [])
    if (path.endsWith('.jsonl')) mendLastLine(join(out, path));
  const saved = existing.length > 0 ? await readAsBase64(out, await listFolder(out, FOR_AN_EXPERIMENT)) : [];
  const keys = Object.fromEntries(Object.entries(process.env).filter(([variable]) => KEY_VARIABLE.test(variable)));

  const result = await withMirror(connect, out, async (call) => {
    await usePackageSources(call, { packageIndex, npmRegistry });
    const paths = await call('benchInputs', text, name);
    const inputs = await Promise.all(paths.map((path) => readInput(dirname(manifest), path)));
    return call('bench', { name, text, inputs, saved, keys, shard });
  });
  return printBenchResult(result);
}
