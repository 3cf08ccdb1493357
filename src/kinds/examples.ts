import { KINDS } from './index.ts';

const TEXTS = import.meta.glob<string>('/tasks/*/*.md', { query: '?raw', import: 'default', eager: true });

function specsIn(folder: string): { path: string; text: string }[] {
  return Object.entries(TEXTS).flatMap(([path, text]) => (path.startsWith(`/tasks/${folder}/`) ? { path, text } : []));
}

/** Every kind's example specs, in groups. */
export const EXAMPLES = KINDS.flatMap((kind) =>
  (kind.examples ?? []).map((group) => ({ ...group, kind, specs: specsIn(group.folder) })),
).sort((a, b) => a.order - b.order);
