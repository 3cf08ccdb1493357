import { BUILDER } from '../../run/settings.ts';
import { completeInstruction } from '../tools/complete-tool.ts';
import type { Role } from './role.ts';

export const builder: Role = {
  name: BUILDER,
  prompt: ({ prompts }) => prompts.builder,
  may: ['read', 'write', 'test', 'run'],
  sees: ['spec', 'files', 'code', 'summary'],
  finish: completeInstruction,
};
