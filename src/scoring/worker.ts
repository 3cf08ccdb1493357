// Measuring reads code and never runs it, so this is an ordinary worker, outside the sandbox.
import ruff from '@astral-sh/ruff-wasm-web/ruff_wasm_bg.wasm?url';
import javascript from 'tree-sitter-javascript/tree-sitter-javascript.wasm?url';
import python from 'tree-sitter-python/tree-sitter-python.wasm?url';
import tsx from 'tree-sitter-typescript/tree-sitter-tsx.wasm?url';
import typescript from 'tree-sitter-typescript/tree-sitter-typescript.wasm?url';
import treeSitter from 'web-tree-sitter/web-tree-sitter.wasm?url';
import { messageOf } from '../util/message-of.ts';
import type { ProjectFiles } from '../run/runtime.ts';
import { Measurer, type WasmName } from './measurer.ts';
import type { Language, Measurement } from './metrics.ts';

export interface Job {
  files: ProjectFiles;
  language: Language;
}
export type Answer = { measurement: Measurement; isSpent: boolean } | { failure: string };

const URLS: Record<WasmName, string> = { ruff, javascript, python, tsx, typescript, 'tree-sitter': treeSitter };

const measurer = new Measurer(async (name) => {
  const response = await fetch(URLS[name]);
  if (!response.ok) throw new Error(`${name} could not be downloaded (HTTP ${response.status})`);
  return new Uint8Array(await response.arrayBuffer());
});

addEventListener('message', ({ data: { files, language } }: MessageEvent<Job>) => {
  void measurer
    .measure(files, language)
    .then(
      (measurement): Answer => ({ measurement, isSpent: measurer.isSpent }),
      (error: unknown): Answer => ({ failure: messageOf(error) }),
    )
    .then((answer) => postMessage(answer));
});
