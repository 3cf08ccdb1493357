import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';

const ENVIRONMENT = resolve(`.cache/native-python${process.env.TABWRIGHT_PYTHON?.replaceAll(/\W/g, '-') ?? ''}`);
export const NATIVE_PYTHON = resolve(ENVIRONMENT, process.platform === 'win32' ? 'Scripts/python.exe' : 'bin/python');

/** A CPython with the same versions of the packages that the page serves, to compare against. */
export default function installNativePython(): void {
  const pins = readFileSync('scripts/wheels.txt', 'utf8').match(/^(?!micropip)\S+==\S+/gm) ?? [];
  const stamp = resolve(ENVIRONMENT, 'stamp');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === pins.join()) return;
  execFileSync(
    process.platform === 'win32' ? 'python' : (process.env.TABWRIGHT_PYTHON ?? 'python3'),
    ['-m', 'venv', '--clear', ENVIRONMENT],
    {
      stdio: 'inherit',
    },
  );
  execFileSync(NATIVE_PYTHON, ['-m', 'pip', 'install', '--quiet', ...pins], { stdio: 'inherit' });
  writeFileSync(stamp, pins.join());
}
