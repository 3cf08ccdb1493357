// Real GPT-4 runs, replayed by a model server. Both come from the folder in TABWRIGHT_RECORDINGS, outside this project.
import { readdirSync, readFileSync } from 'node:fs';
import type { Server } from 'node:http';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Json } from '../../test/support/wires.ts';

export const ROOT = process.env.TABWRIGHT_RECORDINGS ?? '';

export interface Recording {
  spec: string;
  calls: { tool: string; arguments: Json; cutOff?: boolean }[];
  elides: boolean;
  finalFiles: Record<string, string>;
  nativeTests: { passed: number; failed: number; skipped: number };
  reference: { modelCalls: number; promptTokens: number };
}

export function allRecordings(): Map<string, Recording> {
  if (!ROOT) throw new Error('Set TABWRIGHT_RECORDINGS to the folder that holds data/gpt4-runs and tools.');
  const folder = resolve(ROOT, 'data/gpt4-runs');
  const read = (file: string) => JSON.parse(readFileSync(resolve(folder, file), 'utf8')) as Recording;
  return new Map(readdirSync(folder).map((file) => [file.replace('.json', ''), read(file)]));
}

export async function replay(name: string) {
  const recording = allRecordings().get(name)!;
  const tool = await import(pathToFileURL(resolve(ROOT, 'tools/model-server.mjs')).href);
  const answer = tool.replay(recording);
  const requests: Json[] = [];
  const { server, url } = (await tool.serve((request: Json) => {
    requests.push(request);
    return answer(request);
  })) as { server: Server; url: string };
  return { recording, url, requests, close: () => server.close().closeAllConnections() };
}
