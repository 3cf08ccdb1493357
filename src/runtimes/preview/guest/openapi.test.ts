import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readOpenApi } from './openapi.ts';

const ref = (name: string) => ({ $ref: `#/components/schemas/${name}` });
const taking = (type: string, schema: unknown) => ({ requestBody: { content: { [type]: { schema } } } });

test('routes get their fields, and a body that refers to itself gets a finite example', () => {
  const properties = {
    text: { type: 'string' },
    due: { anyOf: [{ type: 'null' }, { type: 'string', format: 'date' }] },
    stars: { type: 'integer', exclusiveMinimum: 2 },
    done: { type: 'boolean', default: false },
    mood: ref('Mood'),
    replies: { type: 'array', items: ref('Note') },
  };
  const photo = { properties: { photo: { type: 'string', contentMediaType: 'image/png' } }, required: ['photo'] };
  const { routes } = readOpenApi({
    components: { schemas: { Note: { properties }, Mood: { enum: ['calm', 'cross'] } } },
    paths: {
      '/notes/{id}': {
        parameters: [{ name: 'id', in: 'path', required: true, schema: { type: 'integer' } }],
        put: taking('application/json', ref('Note')),
        post: {
          parameters: [{ name: 'moods', in: 'query', schema: { type: 'array', items: ref('Mood') } }],
          ...taking('multipart/form-data', photo),
        },
      },
    },
  });
  expect(JSON.parse(routes[0]!.example!)).toEqual({
    text: 'text',
    due: '2030-01-31',
    stars: 3,
    done: false,
    mood: 'calm',
    replies: [],
  });
  expect(routes[1]!.fields).toMatchObject([
    { name: 'id', place: 'path', isRequired: true, hint: 'integer' },
    { name: 'moods', place: 'query', isRequired: false, isList: true, hint: 'calm, cross' },
    { name: 'photo', place: 'form', isRequired: true, isFile: true },
  ]);
});

test('whatever its schemas hold, a route is listed with an example that is JSON', () => {
  const keys = fc.constantFrom('type', 'items', 'properties', 'anyOf', 'enum', 'format', '$ref', 'a');
  const leaves = fc.constantFrom<unknown>('array', 'string', 'constructor', null, 1, ref('A'), ref('B'), ref('A').$ref);
  const { schema } = fc.letrec((tie) => ({
    schema: fc.oneof(
      { maxDepth: 4 },
      leaves,
      fc.array(tie('schema'), { maxLength: 3 }),
      fc.dictionary(keys, tie('schema')),
    ),
  }));
  const property = fc.property(schema, schema, (A, B) => {
    const paths = { '/': { post: { parameters: [A, B], ...taking('application/json', ref('A')) } } };
    const { routes } = readOpenApi({ components: { schemas: { A, B } }, paths });
    expect(routes).toHaveLength(1);
    expect(() => JSON.parse(routes[0]!.example!)).not.toThrow();
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
