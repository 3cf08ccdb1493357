import { useState } from 'react';
import { load, record, redo, save, undo, type History } from './cave/history.ts';
import { Refusal, type Action, type Cave } from './cave/model.ts';

/** Applies an action, and says whether it succeeded. */
export type Perform = (action: Action) => boolean;

interface CaveStore {
  cave: Cave;
  refusal: string | null;
  perform: Perform;
  onUndo: (() => void) | undefined;
  onRedo: (() => void) | undefined;
}

export function useCave(): CaveStore {
  const [history, setHistory] = useState(load);
  const [refusal, setRefusal] = useState<string | null>(null);

  function commit(next: History): void {
    setHistory(next);
    setRefusal(null);
    save(next);
  }

  function perform(action: Action): boolean {
    try {
      commit(record(history, action(history.present)));
      return true;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      setRefusal(error.message);
      return false;
    }
  }

  return {
    cave: history.present,
    refusal,
    perform,
    onUndo: history.past.length > 0 ? () => commit(undo(history)) : undefined,
    onRedo: history.future.length > 0 ? () => commit(redo(history)) : undefined,
  };
}
