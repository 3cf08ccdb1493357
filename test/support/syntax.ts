import { SyntaxReader } from '../../src/syntax/reader.ts';
import { loadWasm } from './wasm.ts';

export const syntax = new SyntaxReader(loadWasm);
