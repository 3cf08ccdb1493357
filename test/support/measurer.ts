import { readFile } from 'node:fs/promises';
import { Measurer } from '../../src/scoring/measurer.ts';

const WASM = {
  ruff: '@astral-sh/ruff-wasm-web/ruff_wasm_bg',
  'tree-sitter': 'web-tree-sitter/web-tree-sitter',
  python: 'tree-sitter-python/tree-sitter-python',
  javascript: 'tree-sitter-javascript/tree-sitter-javascript',
  typescript: 'tree-sitter-typescript/tree-sitter-typescript',
  tsx: 'tree-sitter-typescript/tree-sitter-tsx',
};

export const measurer = new Measurer(async (name) => new Uint8Array(await readFile(`node_modules/${WASM[name]}.wasm`)));
