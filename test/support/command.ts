// The `tabwright` command, with its engine in this process in place of a browser.
import { onTestFinished, vi } from 'vitest';
import type { Call } from '../../src/cli/connect.ts';
import { runProgram } from '../../src/cli/program.ts';
import { createCommands } from '../../src/engine/commands/index.ts';
import { newEngine, type EngineOptions } from './engine.ts';
import { KEY, startModelServer } from './model-server.ts';
import { forScripts } from './script.ts';

/** All that crosses into the browser and back is JSON. */
const crossed = <T>(value: T): T => (value === undefined ? value : JSON.parse(JSON.stringify(value)));

export async function tabwright(
  args: string[],
  { key = KEY, examines, ...options }: EngineOptions & { key?: string; examines?: boolean } = {},
) {
  const printed = { stdout: '', stderr: '' };
  const spies = [
    vi.spyOn(console, 'log').mockImplementation((line) => (printed.stdout += `${line}\n`)),
    vi.spyOn(console, 'error').mockImplementation((line) => (printed.stderr += `${line}\n`)),
    vi.spyOn(process.stderr, 'write').mockImplementation((text) => Boolean((printed.stderr += text))),
  ];
  vi.stubEnv('TABWRIGHT_API_KEY', key);
  const code = await runProgram(forScripts(args, examines), async (use, onProgress) => {
    const commands = createCommands(await newEngine(options), {
      onProgress: (progress) => onProgress?.(crossed(progress)),
      usePackageIndex: () => undefined,
      useNpmRegistry: () => undefined,
    });
    const call = (name: never, ...given: unknown[]) => Reflect.apply(commands[name], null, given.map(crossed));
    return use((async (...given: [never]) => crossed(await call(...given))) as Call);
  }).finally(() => spies.forEach((spy) => spy.mockRestore()));
  return { code, ...printed };
}

/** A model server that lasts for the test. */
export async function serve(...given: Parameters<typeof startModelServer>) {
  const server = await startModelServer(...given);
  onTestFinished(server.close);
  return server;
}

export const jsonLines = (text: string) =>
  text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
