import { execFile } from 'node:child_process';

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
