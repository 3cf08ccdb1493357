import { z } from 'zod';
import type { FileTree, ReadContent } from '../../run/contents.ts';
import { plainTextOf } from '../../util/text-of.ts';

const manifest = z.object({ scripts: z.record(z.string(), z.string()) });

export async function commandsFor(
  files: FileTree,
  read: ReadContent,
  servers: string[],
): Promise<{ install: string; start: string[] }> {
  const scripts = await read(files.get('package.json') ?? '')
    .then((text) => manifest.parse(JSON.parse(plainTextOf(text))).scripts)
    .catch((): Record<string, string> => ({}));
  const byScript = (command: string): string =>
    command.startsWith('npx vite') && scripts.dev === 'vite' ? 'npm run dev' : command;
  const usual = scripts.dev ? ['npm run dev'] : scripts.start ? ['npm start'] : [];
  return { install: 'npm install', start: servers.length > 0 ? servers.map(byScript) : usual };
}
