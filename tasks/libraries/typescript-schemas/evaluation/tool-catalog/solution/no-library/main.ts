import { readFileSync } from 'node:fs';

type Fields = Record<string, unknown>;
interface ObjectSchema {
  type: 'object';
  properties: Record<string, Schema>;
  additionalProperties: false;
  required?: string[];
}
type Schema =
  | ObjectSchema
  | { type: 'string'; minLength?: number; maxLength?: number; enum?: string[] }
  | { type: 'integer'; minimum: number; maximum: number; default?: number }
  | { type: 'array'; items: Schema; maxItems: number }
  | { type: 'boolean' };

function object(properties: Record<string, Schema>, required?: string[]): ObjectSchema {
  return { type: 'object', properties, additionalProperties: false, required };
}

const note = {
  title: { type: 'string', minLength: 1, maxLength: 40 },
  colour: { type: 'string', enum: ['red', 'green', 'blue'] },
  tags: { type: 'array', items: { type: 'string', minLength: 1, maxLength: 10 }, maxItems: 3 },
  pinned: { type: 'boolean' },
} satisfies Record<string, Schema>;
const tools = {
  create: object(note, ['title', 'colour']),
  update: object({ ...note, id: { type: 'integer', minimum: 1, maximum: 9999 } }, ['id']),
  search: object(
    {
      query: { type: 'string', minLength: 2 },
      limit: { type: 'integer', minimum: 1, maximum: 50, default: 10 },
      filter: object({ colour: note.colour, pinned: note.pinned }),
    },
    ['query'],
  ),
};
const tool = tools[process.argv[3] as keyof typeof tools];

function inRange(value: number, min = 0, max = Infinity): boolean {
  return value >= min && value <= max;
}

function accepts(schema: Schema | undefined, value: unknown): boolean {
  switch (schema?.type) {
    case 'string':
      if (typeof value !== 'string') return false;
      return schema.enum?.includes(value) ?? inRange(value.length, schema.minLength, schema.maxLength);
    case 'integer':
      return Number.isInteger(value) && inRange(value as number, schema.minimum, schema.maximum);
    case 'array':
      if (!Array.isArray(value)) return false;
      return value.length <= schema.maxItems && value.every((item) => accepts(schema.items, item));
    case 'object':
      if (typeof value !== 'object' || value === null || Array.isArray(value)) return false;
      return faults(schema, value as Fields).length === 0;
    case 'boolean':
      return typeof value === 'boolean';
    default:
      return false;
  }
}

function faults({ properties, required = [] }: ObjectSchema, value: Fields): string[] {
  const names = new Set([...required, ...Object.keys(value)]);
  return [...names].filter((name) => !accepts(properties[name], value[name]));
}

function check(call: Fields): object {
  const faulty = faults(tool, call).sort();
  if (faulty.length > 0) return { faulty };
  for (const [name, schema] of Object.entries(tool.properties)) {
    if ('default' in schema) call[name] ??= schema.default;
  }
  return { arguments: call };
}

if (process.argv[2] === 'describe') {
  console.log(JSON.stringify({ $schema: 'https://json-schema.org/draft/2020-12/schema', ...tool }));
} else {
  const calls = JSON.parse(readFileSync(0, 'utf8')) as Fields[];
  console.log(JSON.stringify(calls.map(check)));
}
