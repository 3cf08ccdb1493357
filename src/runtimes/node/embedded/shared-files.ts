// Test files share one disk. Node runs them side by side, so two that write one file can spoil each other.
import { z } from 'zod';
import type { Finding } from '../../../run/findings.ts';
import { PROJECT } from '../modules/paths.ts';
import type { DiskChanges } from './jobs.ts';

const entry = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('file'), content: z.instanceof(Uint8Array) }),
  z.object({ kind: z.literal('link'), content: z.string() }),
  z.object({ kind: z.literal('folder') }),
]);
const leftBehind = z.object({ changes: z.map(z.string(), entry.nullable()), written: z.array(z.string()) });

export class SharedDisk {
  readonly #writers = new Map<string, string[]>();

  constructor(public image: DiskChanges) {}

  /** Takes in what a test file's process answered, which is untrusted. */
  add(testFile: string, answer: unknown): void {
    const { changes, written = [] } = leftBehind.safeParse(answer).data ?? {};
    if (changes?.size) this.image = new Map([...this.image, ...changes].filter(([, each]) => each !== null));
    for (const path of written) this.#writers.set(path, [...(this.#writers.get(path) ?? []), testFile]);
  }

  findings(): Finding[] {
    return [...this.#writers].flatMap(([absolute, [first, second]]): Finding[] => {
      const shared = absolute.replace(`${PROJECT}/`, '').slice(0, 300);
      const message = `${first ?? ''} and ${second ?? ''} both write ${shared}. npm test runs them side by side, so they can spoil each other’s results.`;
      return second
        ? [{ kind: 'shared', severity: 'caveat', message, path: second, subject: shared, unit: 'file' }]
        : [];
    });
  }
}
