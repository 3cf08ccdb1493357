import { Measurer } from '../../src/scoring/measurer.ts';
import { loadWasm } from './wasm.ts';

export const measurer = new Measurer(loadWasm);
