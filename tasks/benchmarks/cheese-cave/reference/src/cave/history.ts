import { EMPTY_CAVE, type Cave } from './model.ts';

const STORAGE_KEY = 'cheese-cave';
const UNDO_LIMIT = 10;

/** In both stacks, the cave nearest to the present is last. */
export interface History {
  past: Cave[];
  present: Cave;
  future: Cave[];
}

const FRESH: History = { past: [], present: EMPTY_CAVE, future: [] };

export function record({ past, present }: History, next: Cave): History {
  return { past: [...past, present].slice(-UNDO_LIMIT), present: next, future: [] };
}

export function undo({ past, present, future }: History): History {
  return { past: past.slice(0, -1), present: past.at(-1) ?? present, future: [...future, present] };
}

export function redo({ past, present, future }: History): History {
  return { past: [...past, present], present: future.at(-1) ?? present, future: future.slice(0, -1) };
}

function isHistory(value: unknown): value is History {
  return typeof value === 'object' && value !== null && Object.keys(FRESH).every((key) => key in value);
}

export function load(): History {
  try {
    const stored: unknown = JSON.parse(localStorage.getItem(STORAGE_KEY) ?? 'null');
    return isHistory(stored) ? stored : FRESH;
  } catch {
    return FRESH;
  }
}

export function save(history: History): void {
  localStorage.setItem(STORAGE_KEY, JSON.stringify(history));
}
