import type { Kind } from './kind.ts';

const ALWAYS = [
  '.DS_Store',
  '.env',
  '.env.local',
  '*.db',
  '*.sqlite',
  '*.sqlite3',
  '*.*-journal',
  '*.*-shm',
  '*.*-wal',
  '*.log',
];

/** What running a project leaves in its folder, as the lines of a .gitignore. */
export const ignoredIn = ({ toolchain }: Kind): string[] => [...(toolchain?.ignored ?? []), ...ALWAYS];
