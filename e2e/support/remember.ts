import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';

const FOLDER = '.cache/native-results';

/** What a native runtime made of a case. `inputs` must hold all that the result depends on. */
export async function remembered<T>(inputs: unknown[], run: () => Promise<T>): Promise<T> {
  const path = `${FOLDER}/${createHash('sha256').update(JSON.stringify(inputs)).digest('hex')}.json`;
  if (existsSync(path)) return JSON.parse(readFileSync(path, 'utf8'));
  const result = await run();
  mkdirSync(FOLDER, { recursive: true });
  // Renamed into place, so that a run that is cut off leaves no half of a result.
  writeFileSync(`${path}.${process.pid}`, JSON.stringify(result));
  renameSync(`${path}.${process.pid}`, path);
  return result;
}
