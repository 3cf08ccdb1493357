import type { Agent } from '../../experiments/job.ts';
import { preferences } from '../app/preferences.svelte.ts';

/** The model that the user builds with, if they have chosen one. */
export function usualAgents(): Agent[] {
  const { model } = preferences.value;
  return model ? [{ label: model.model, choice: model }] : [];
}
