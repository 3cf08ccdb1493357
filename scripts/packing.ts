import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** A path from this folder. */
export const local = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

/** Packs into a folder, unless it was last packed from the same inputs. */
export async function packOnce(folder: string, inputs: string[], pack: () => unknown): Promise<void> {
  const stamp = join(folder, 'stamp');
  const wanted = createHash('sha256').update(inputs.join()).digest('hex');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === wanted) return;
  await pack();
  writeFileSync(stamp, wanted);
}
