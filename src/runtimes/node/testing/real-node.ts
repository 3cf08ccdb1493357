import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Files } from './loading.ts';

/**
 * Runs `script` as an ES module beside these files, on the Node that runs the tests, and gives the JSON that it
 * prints. Paths in that read as if the folder were /project.
 */
export function askRealNode<Answer>(files: Files, script: string): Answer {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'tabwright-')));
  try {
    for (const [path, text] of Object.entries({ ...files, 'ask.mjs': script })) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), text);
    }
    const output = execFileSync(process.execPath, ['--no-warnings', 'ask.mjs'], { cwd: root, encoding: 'utf8' });
    return JSON.parse(output.replaceAll(root, '/project')) as Answer;
  } finally {
    rmSync(root, { recursive: true });
  }
}
