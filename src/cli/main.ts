import { inBrowser } from './headless.ts';
import { runProgram } from './program.ts';

process.exitCode = await runProgram(process.argv.slice(2), inBrowser);
