import { readFileSync } from 'node:fs';
import { fold } from '../../src/run/fold.ts';
import { readRunFile } from '../../src/sharing/run-file.ts';

/** The project that a recorded build ended with, without the examiner's tests. */
export async function galleryFiles(name: string): Promise<Record<string, string>> {
  const [{ events, contents }] = await readRunFile(new Blob([readFileSync(`gallery/${name}.tabwright.zip`)]));
  const own = [...fold(events).files].filter(([path]) => !path.startsWith('acceptance/'));
  return Object.fromEntries(own.map(([path, hash]) => [path, contents.get(hash)!]));
}
