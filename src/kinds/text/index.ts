import { CODE_WORDING, type Kind } from '../kind.ts';
import { prompts } from './prompts.ts';

/** Files of any sort, which nothing checks. Its prompts are a start for the user's own. */
export const text: Kind = {
  name: 'text',
  label: 'Text',
  needsOwnPrompts: true,
  prompts,
  tools: ['read', 'write'],
  source: /\.(md|txt)$/i,
  testFile: null,
  checker: null,
  hasPreview: true,
  wording: { ...CODE_WORDING, checker: 'None', newFile: 'notes.md' },
};
