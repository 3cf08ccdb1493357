// Reads from an OpenAPI 3 document what a form for each route needs. What is malformed is passed over.

const METHODS = ['get', 'post', 'put', 'patch', 'delete', 'head', 'options'];
const PLACES = ['path', 'query', 'header'] as const;
const MAX_DEPTH = 8;
const MAX_EXAMPLE_VALUES = 200;
const FORMATS = new Map(
  Object.entries({
    date: '2030-01-31',
    'date-time': '2030-01-31T12:00:00Z',
    time: '12:00:00',
    email: 'user@example.com',
    uri: 'https://example.com/',
    uuid: '00000000-0000-4000-8000-000000000000',
  }),
);

type Json = Record<string, unknown>;

export interface Field {
  name: string;
  place: (typeof PLACES)[number] | 'form';
  isRequired: boolean;
  isFile: boolean;
  isList: boolean;
  /** Its choices, or else its type. */
  hint: string;
}

export interface Route {
  method: string;
  path: string;
  summary: string;
  fields: Field[];
  /** The media type of the body, if it takes one. */
  type?: string;
  /** A body to start from, unless the fields make it. */
  example?: string;
}

const objectIn = (value: unknown): Json => (typeof value === 'object' && value !== null ? (value as Json) : {});
const listIn = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const textIn = (value: unknown): string => (typeof value === 'string' ? value : '');

/** Follows references, and takes the first of several choices that is not null. */
function resolve(document: Json, value: unknown, depth = 0): Json {
  const { $ref, anyOf, oneOf, allOf, ...own } = objectIn(value);
  const keys = textIn($ref).split('/').slice(1);
  const target =
    keys.length > 0
      ? keys.reduce<unknown>((within, key) => objectIn(within)[key], document)
      : listIn(anyOf ?? oneOf ?? allOf).find((choice) => objectIn(choice).type !== 'null');
  return target && depth < MAX_DEPTH ? { ...resolve(document, target, depth + 1), ...own } : own;
}

function exampleOf(document: Json, root: unknown): unknown {
  let budget = MAX_EXAMPLE_VALUES;
  function build(value: unknown, within: unknown[]): unknown {
    const schema = resolve(document, value);
    const given =
      schema.example ?? listIn(schema.examples)[0] ?? schema.default ?? schema.const ?? listIn(schema.enum)[0];
    if (given !== undefined) return given;
    const inner = schema.properties ?? schema.items;
    // A schema may hold itself, as a comment holds its replies.
    if (budget-- <= 0 || within.length > MAX_DEPTH || (inner && within.includes(inner))) return null;
    if (schema.type === 'array') return [build(inner, [...within, inner])].filter((item) => item !== null);
    if (schema.type === 'boolean') return true;
    if (schema.type === 'integer' || schema.type === 'number')
      return schema.minimum ?? (typeof schema.exclusiveMinimum === 'number' ? schema.exclusiveMinimum + 1 : 1);
    if (schema.type === 'string')
      return FORMATS.get(textIn(schema.format)) ?? 'text'.padEnd(Math.min(Number(schema.minLength) || 0, 100), 'x');
    const properties = Object.entries(objectIn(schema.properties));
    return Object.fromEntries(properties.map(([name, each]) => [name, build(each, [...within, inner])]));
  }
  return build(root, []);
}

function fieldOf(document: Json, name: string, place: Field['place'], isRequired: boolean, value: unknown): Field {
  const outer = resolve(document, value);
  const isList = outer.type === 'array';
  const schema = isList ? resolve(document, outer.items) : outer;
  const choices = listIn(schema.enum).map((choice) => textIn(choice) || JSON.stringify(choice));
  const isFile = place === 'form' && (schema.format === 'binary' || 'contentMediaType' in schema);
  return { name, place, isRequired, isFile, isList, hint: choices.join(', ') || textIn(schema.format ?? schema.type) };
}

function routeOf(document: Json, method: string, path: string, item: Json): Route {
  const operation = objectIn(item[method]);
  const fields = [...listIn(item.parameters), ...listIn(operation.parameters)].flatMap((each) => {
    const { name, in: given, required, schema } = resolve(document, each);
    const place = PLACES.find((known) => known === given);
    return place ? [fieldOf(document, textIn(name), place, required === true, schema)] : [];
  });
  const route = { method: method.toUpperCase(), path, summary: textIn(operation.summary), fields };
  const [content] = Object.entries(objectIn(resolve(document, operation.requestBody).content));
  if (!content) return route;
  const [type, { schema }] = [content[0], objectIn(content[1])];
  if (!type.includes('form'))
    return {
      ...route,
      type,
      example: type.includes('json') ? JSON.stringify(exampleOf(document, schema), null, 2) : '',
    };
  const { properties, required } = resolve(document, schema);
  for (const [name, each] of Object.entries(objectIn(properties)))
    fields.push(fieldOf(document, name, 'form', listIn(required).includes(name), each));
  return { ...route, type };
}

export function readOpenApi(value: unknown): { title: string; routes: Route[] } {
  const document = objectIn(value);
  const routes = Object.entries(objectIn(document.paths)).flatMap(([path, item]) =>
    Object.keys(objectIn(item))
      .filter((method) => METHODS.includes(method))
      .map((method) => routeOf(document, method, path, objectIn(item))),
  );
  return { title: textIn(objectIn(document.info).title), routes };
}
