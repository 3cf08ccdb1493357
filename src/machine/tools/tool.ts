import { z } from 'zod';
import type { Contents } from '../../run/contents.ts';
import type { EventOf, RunEvent } from '../../run/events.ts';
import type { ToolSpec } from '../../run/messages.ts';
import type { RunState } from '../../run/state.ts';
import type { Environment } from '../environment.ts';

export interface Answer extends Omit<EventOf<'answered'>, 'type'> {
  /** What the call did, apart from being answered. */
  effects?: RunEvent[];
  contents?: Contents;
}

export interface ToolUse {
  state: RunState;
  environment: Environment;
  /** The tokens that the answer may take. */
  room: number;
}

export interface Tool {
  spec: ToolSpec;
  needsCheck(state: RunState): boolean;
  use(input: unknown, use: ToolUse): Promise<Answer> | Answer;
}

export const ok = (text: string): Answer => ({ text, outcome: 'ok' });
export const failed = (text: string): Answer => ({ text, outcome: 'failed' });
export const invalid = (text: string): Answer => ({ text, outcome: 'invalid' });

/** Every request pays for the schema, so it carries only what a model needs. */
export function jsonSchemaOf(schema: z.ZodType): ToolSpec['parameters'] {
  const parameters = z.toJSONSchema(schema, {
    io: 'input',
    override: ({ jsonSchema }) => {
      delete jsonSchema.minimum;
      delete jsonSchema.maximum;
      delete jsonSchema.minItems;
      delete jsonSchema.minLength;
    },
  });
  delete parameters.$schema;
  return { ...parameters };
}

/** Models often send null for an argument that they mean to leave out. */
function withoutNulls(input: unknown): unknown {
  if (typeof input !== 'object' || input === null || Array.isArray(input)) return input;
  return Object.fromEntries(Object.entries(input).filter(([, value]) => value !== null));
}

export function defineTool<Schema extends z.ZodType>(definition: {
  name: string;
  description: string;
  schema: Schema;
  /** Whether the tool reads the check of the current files, which the control unit then runs first. */
  needsCheck?: (state: RunState) => boolean;
  run: (input: z.output<Schema>, use: ToolUse) => Promise<Answer> | Answer;
}): Tool {
  const { name, description, schema, needsCheck = () => false, run } = definition;
  return {
    spec: { name, description, parameters: jsonSchemaOf(schema) },
    needsCheck,
    use(input, use) {
      const parsed = schema.safeParse(withoutNulls(input));
      if (parsed.success) return run(parsed.data, use);
      return invalid(`The arguments do not fit ${name}, so nothing was done.\n${z.prettifyError(parsed.error)}`);
    },
  };
}
