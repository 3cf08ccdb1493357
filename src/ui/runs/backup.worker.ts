// Backups are written and read here, so that the page stays free however much is stored.
import '../../util/no-eval.ts';
import type { OnProgress } from '../../engine/backup/parts.ts';
import { countBackedUp, restore } from '../../engine/backup/restore.ts';
import { writeBackup } from '../../engine/backup/write.ts';
import { Stores } from '../../storage/stores.ts';
import { messageOf } from '../../util/message-of.ts';

export type Answer = { progress: Parameters<OnProgress> } | { value: unknown } | { failure: string };

const answer = (message: Answer): void => postMessage(message);
const onProgress: OnProgress = (...progress) => answer({ progress });

const jobs = {
  backUp: async (settings: Record<string, string>, keepsSecrets: boolean) =>
    writeBackup(await Stores.open(), settings, onProgress, keepsSecrets),
  count: countBackedUp,
  restore: async (files: File[], isOwn: boolean) => restore(await Stores.open(), files, isOwn, onProgress),
};
export type Jobs = typeof jobs;

addEventListener('message', ({ data: [name, ...given] }: MessageEvent<[keyof Jobs, ...unknown[]]>) => {
  (Reflect.apply(jobs[name], null, given) as Promise<unknown>).then(
    (value) => answer({ value }),
    (error: unknown) => answer({ failure: messageOf(error) }),
  );
});
