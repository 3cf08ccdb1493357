import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative, resolve } from 'node:path';

export const BIN = resolve('bin/tabwright.js');

const SCRATCH = mkdtempSync(join(tmpdir(), 'tabwright-'));
process.once('exit', () => rmSync(SCRATCH, { recursive: true, force: true }));

export function execute(file: string, args: string[], options: { cwd?: string; env?: Record<string, string> } = {}) {
  return new Promise<{ code: number; stdout: string; stderr: string }>((done) => {
    const child = execFile(
      file,
      args,
      { ...options, env: { ...process.env, FORCE_COLOR: undefined, ...options.env }, maxBuffer: 1e8 },
      (_, stdout, stderr) => {
        done({ code: child.exitCode ?? -1, stdout, stderr });
      },
    );
  });
}

export const tabwright = (args: string[], env?: Record<string, string>) =>
  execute(process.execPath, [BIN, ...args], { env: { TABWRIGHT_PACKAGE_INDEX: 'none', ...env } });

export function folderWith(files: Record<string, string | Uint8Array> = {}): string {
  const folder = mkdtempSync(join(SCRATCH, 'folder-'));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

export function filesIn(folder: string): Record<string, string> {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = entries.map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(paths.map((path) => [relative(folder, path), readFileSync(path, 'utf8')]));
}
