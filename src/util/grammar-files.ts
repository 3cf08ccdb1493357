import javascript from 'tree-sitter-javascript/tree-sitter-javascript.wasm?url';
import python from 'tree-sitter-python/tree-sitter-python.wasm?url';
import tsx from 'tree-sitter-typescript/tree-sitter-tsx.wasm?url';
import typescript from 'tree-sitter-typescript/tree-sitter-typescript.wasm?url';
import treeSitter from 'web-tree-sitter/web-tree-sitter.wasm?url';
import { fetchAppFile } from './app-files.ts';

export const GRAMMAR_URLS = { javascript, python, tsx, typescript, 'tree-sitter': treeSitter };

export async function fetchWasm(url: string): Promise<Uint8Array<ArrayBuffer>> {
  return new Uint8Array(await (await fetchAppFile(url)).arrayBuffer());
}
