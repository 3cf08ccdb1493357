import javascript from 'tree-sitter-javascript/tree-sitter-javascript.wasm?url';
import python from 'tree-sitter-python/tree-sitter-python.wasm?url';
import tsx from 'tree-sitter-typescript/tree-sitter-tsx.wasm?url';
import typescript from 'tree-sitter-typescript/tree-sitter-typescript.wasm?url';
import treeSitter from 'web-tree-sitter/web-tree-sitter.wasm?url';

export const GRAMMAR_URLS = { javascript, python, tsx, typescript, 'tree-sitter': treeSitter };

export async function fetchWasm(name: string, url: string): Promise<Uint8Array<ArrayBuffer>> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${name} could not be downloaded (HTTP ${response.status})`);
  return new Uint8Array(await response.arrayBuffer());
}
