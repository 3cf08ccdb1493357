import { expect, test } from 'vitest';
import { decodeArguments } from './decode-arguments.ts';

const object = (properties: object, ...required: string[]) => ({ type: 'object', properties, required });
const [string, integer] = [{ type: 'string' }, { type: 'integer' }];
const SCHEMAS = {
  write: object(
    { files: { type: 'array', items: object({ path: string, content: string }, 'path', 'content') } },
    'files',
  ),
  view: object({ paths: { type: 'array', items: string }, from: integer, all: { type: 'boolean' } }, 'paths'),
};
const TOOLS = Object.entries(SCHEMAS).map(([name, parameters]) => ({ name, description: '', parameters }));
const decode = (name: string, text: string) => decodeArguments({ id: 'a', name, arguments: text }, TOOLS).arguments;

/** Its content is JSON, and must stay text. */
const FILE = { path: 'a.json', content: '[1, "2"]' };

test.each<[string, unknown, object]>([
  ['write', { files: JSON.stringify([FILE]) }, { files: [FILE] }],
  ['write', { files: [JSON.stringify(FILE)] }, { files: [FILE] }],
  ['write', { files: FILE }, { files: [FILE] }],
  ['write', FILE, { files: [FILE] }],
  ['write', [FILE], { files: [FILE] }],
  ['write', JSON.stringify({ files: [FILE] }), { files: [FILE] }],
  ['view', { paths: 'a.py', from: '1', all: 'False' }, { paths: ['a.py'], from: 1, all: false }],
  ['view', { paths: '[id].tsx', from: null }, { paths: ['[id].tsx'] }],
  ['view', { paths: [404] }, { paths: ['404'] }],
])('%s reads %j by its schema', (name, given, meant) => {
  expect(JSON.parse(decode(name, JSON.stringify(given)))).toEqual(meant);
});

test.each([
  ['view', '{ "paths": [ "1" ], "from": 2 }'],
  ['view', '{"paths": "a.py b.py"}'],
  ['view', '{"paths": "[\\"a.py\\""}'],
  ['view', '{"paths": ["a.py"], "from": "", "all": "maybe"}'],
  ['view', '{"paths": ['],
  ['write', '{"files": [{"path": "a", "content": {"b": 1}}]}'],
  ['unknown', '{"from": "1"}'],
])('%s: %s fits already or has no single meaning, and is left as it is', (name, text) => {
  expect(decode(name, text)).toBe(text);
});
