import { z } from 'zod';
import type { Contents } from '../../run/contents.ts';
import type { EventOf, RunEvent } from '../../run/events.ts';
import type { ToolSpec } from '../../run/messages.ts';
import type { RunState } from '../../run/state.ts';
import type { Access, ToolGroup } from '../access.ts';
import type { Environment } from '../environment.ts';
import type { KindRules } from '../kind.ts';

export interface Answer extends Omit<EventOf<'answered'>, 'type'> {
  /** What the call did, apart from being answered. */
  effects?: RunEvent[];
  contents?: Contents;
}

/** Who is calling, in what. */
export interface Caller {
  state: RunState;
  kind: KindRules;
  role: Access;
}

export interface ToolUse extends Caller {
  environment: Environment;
  /** The tokens that the answer may take. */
  room: number;
}

/** A call's line in the activity. */
export interface CallLine {
  icon: 'read' | 'write' | 'run' | 'alert';
  title: string;
  detail?: string;
}

export interface Tool {
  spec: ToolSpec;
  /** Null for one that ends an instruction, which only its role has. */
  group: ToolGroup | null;
  isOffered(state: RunState, kind: KindRules, role: Access): boolean;
  needsCheck(caller: Caller): boolean;
  use(input: unknown, use: ToolUse): Promise<Answer> | Answer;
  /** Null if the call's effects have a line of their own. */
  describe(input: unknown, answer: Answer): CallLine | null;
}

export const ok = (text: string): Answer => ({ text, outcome: 'ok' });
export const failed = (text: string): Answer => ({ text, outcome: 'failed' });
export const invalid = (text: string): Answer => ({ text, outcome: 'invalid' });

/** An answer that speaks for itself: its first line, with the rest behind it. */
export function lineFrom({ text }: Answer, icon: CallLine['icon']): CallLine {
  const [title = ''] = text.split('\n', 1);
  return { icon, title, ...(text !== title && { detail: text }) };
}

/** Every request pays for the schema, so it carries only what a model needs. */
export function jsonSchemaOf(schema: z.ZodType): ToolSpec['parameters'] {
  const parameters = z.toJSONSchema(schema, {
    io: 'input',
    override: ({ jsonSchema }) => {
      delete jsonSchema.minimum;
      delete jsonSchema.maximum;
      // Gemini refuses a request that holds these two.
      delete jsonSchema.exclusiveMinimum;
      delete jsonSchema.exclusiveMaximum;
      delete jsonSchema.minItems;
      delete jsonSchema.maxItems;
      delete jsonSchema.maxLength;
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
  group: Tool['group'];
  schema: Schema;
  /** For one that not every project has a use for. */
  isOffered?: Tool['isOffered'];
  /** Whether the tool reads the check of the current files, which the control unit then runs first. */
  needsCheck?: (caller: Caller) => boolean;
  run: (input: z.output<Schema>, use: ToolUse) => Promise<Answer> | Answer;
  describe: (input: z.output<Schema>, answer: Answer) => CallLine | null;
}): Tool {
  const {
    name,
    description,
    group,
    schema,
    isOffered = () => true,
    needsCheck = () => false,
    run,
    describe,
  } = definition;
  return {
    spec: { name, description, parameters: jsonSchemaOf(schema) },
    group,
    isOffered,
    needsCheck,
    describe(input, answer) {
      const parsed = schema.safeParse(withoutNulls(input));
      // A log from someone else may answer a call that does not fit.
      return parsed.success ? describe(parsed.data, answer) : lineFrom(answer, 'alert');
    },
    use(input, use) {
      const parsed = schema.safeParse(withoutNulls(input));
      if (parsed.success) return run(parsed.data, use);
      return invalid(`The arguments do not fit ${name}, so nothing was done.\n${z.prettifyError(parsed.error)}`);
    },
  };
}
