import { isFailedImport, NOT_DOWNLOADED } from './app-files.ts';

export function messageOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  return isFailedImport(error) ? NOT_DOWNLOADED : error.message;
}
