import { experimentHref } from '../app/hrefs.ts';

export const trialHref = (id: string, trial: string): string => `${experimentHref(id)}/${trial}`;
export const libraryHref = (id: string): string => `#/libraries/mine/${id}`;
