// Reads a call's arguments as its tool's schema says. What has no single meaning is left for the tool to refuse.
import type { ToolCall, ToolSpec } from '../run/messages.ts';
import { isFields, parseJson, type Fields } from './json.ts';

/** The part of JSON Schema that our tools use. */
interface Schema {
  type?: string;
  items?: Schema;
  properties?: Record<string, Schema>;
  required?: string[];
}

const NUMBER = /^\s*-?\d+(\.\d+)?\s*$/;
/** Several words may be one item or many, and a broken list is no item. */
const ONE_ITEM = /^(?!\[["'{])\S+$/;

function asList(value: unknown, items: Schema): unknown {
  const parsed = typeof value === 'string' ? parseJson(value) : value;
  if (Array.isArray(parsed)) return parsed.map((item) => decoded(item, items));
  if (isFields(parsed)) return [decoded(parsed, items)];
  const isOneItem = typeof value !== 'string' || ONE_ITEM.test(value);
  return isOneItem && value !== null ? [decoded(value, items)] : value;
}

function asFields(value: unknown, { properties = {}, required = [] }: Schema): unknown {
  const parsed = typeof value === 'string' ? parseJson(value) : value;
  if (!isFields(parsed)) return value;
  const given = Object.entries(parsed).filter(([name, field]) => field !== null || required.includes(name));
  return Object.fromEntries(given.map(([name, field]) => [name, decoded(field, properties[name] ?? {})]));
}

function decoded(value: unknown, schema: Schema): unknown {
  switch (schema.type) {
    case 'array':
      return asList(value, schema.items ?? {});
    case 'object':
      return asFields(value, schema);
    case 'integer':
    case 'number':
      return typeof value === 'string' && NUMBER.test(value) ? Number(value) : value;
    case 'boolean':
      return typeof value === 'string' && /^\s*(true|false)\s*$/i.test(value) ? /true/i.test(value) : value;
    case 'string':
      return Number.isSafeInteger(value) ? String(value) : value;
    default:
      return value;
  }
}

/** A tool that needs only a list may be sent that list, or one item of it, in place of its arguments. */
function withListNamed(value: unknown, { properties = {}, required = [] }: Schema): unknown {
  const [name = '', ...others] = required;
  const list = properties[name];
  if (list?.type !== 'array' || others.length > 0) return value;
  const isItem = (fields: Fields): boolean =>
    !(name in fields) && (list.items?.required?.every((field) => field in fields) ?? false);
  return Array.isArray(value) || (isFields(value) && isItem(value)) ? { [name]: value } : value;
}

/** A call that already fits keeps its very text. */
export function decodeArguments(call: ToolCall, tools: readonly ToolSpec[]): ToolCall {
  const schema: Schema | undefined = tools.find(({ name }) => name === call.name)?.parameters;
  const given = parseJson(call.arguments);
  if (!schema || given === undefined) return call;
  const unquoted = typeof given === 'string' ? (parseJson(given) ?? given) : given;
  const text = JSON.stringify(decoded(withListNamed(unquoted, schema), schema));
  return text === JSON.stringify(given) ? call : { ...call, arguments: text };
}
