import { readFile } from 'node:fs/promises';

const WASM = {
  ruff: '@astral-sh/ruff-wasm-web/ruff_wasm_bg',
  'tree-sitter': 'web-tree-sitter/web-tree-sitter',
  python: 'tree-sitter-python/tree-sitter-python',
  javascript: 'tree-sitter-javascript/tree-sitter-javascript',
  typescript: 'tree-sitter-typescript/tree-sitter-typescript',
  tsx: 'tree-sitter-typescript/tree-sitter-tsx',
};

export const loadWasm = async (name: keyof typeof WASM) =>
  new Uint8Array(await readFile(`node_modules/${WASM[name]}.wasm`));
