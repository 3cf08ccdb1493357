import fc from 'fast-check';
import { expect, it } from 'vitest';
import { compile } from './compile.ts';
import { diskOf } from './disk.ts';
import { placeOf } from './errors.ts';
import { evaluate } from './evaluate.ts';
import { PackageScopes } from './package-scopes.ts';
import { parseFile } from './parse.ts';

function parse(name: string, text: string, type?: string) {
  const scopes = new PackageScopes(diskOf(new Map([['/project/package.json', JSON.stringify({ type })]])));
  return parseFile(`/project/${name}`, text, scopes, (source) => source);
}

it.each([
  ['a.js', '', undefined, 'commonjs'],
  ['a.js', 'import("a"); return', undefined, 'commonjs'],
  ['a.js', 'export {}', undefined, 'module'],
  ['a.js', 'await 1', undefined, 'module'],
  ['a.js', 'const require = 1', undefined, 'module'],
  ['a.js', '', 'module', 'module'],
  ['a', '', 'module', 'module'],
  ['a.cts', '', 'module', 'commonjs'],
  ['a.mjs', '', 'commonjs', 'module'],
  ['node_modules/a.js', '', 'module', 'commonjs'],
])('%s holding %j, under the type %s, is %s', (name, text, type, format) => {
  expect(parse(name, text, type).format).toBe(format);
});

it.each(['{ using a = b }', '/(?i:a)/', '/(?<a>x)|(?<a>y)/'])('refuses %s, which Node 22 lacks', (text) => {
  expect(() => parse('a.js', text)).toThrow(SyntaxError);
});

it('either refuses a text and says where, or compiles it to valid code with the same lines', () => {
  const fragment = fc.constantFrom(
    ...[
      "import a from 'a'",
      'export default ',
      'export ',
      'export { a }',
      'function () {}',
      'function f() {}',
      'class {}',
    ],
    ...['const b = ', 'async ', 'await ', 'a', 'a()', '(a)', '{ a }', '`${a}`', 'import.meta', 'import(a)', 'return'],
    ...['\n', '\n', '\r\n', ';', ';', '// a', '/* \n */', '}'],
  );
  const outcomes = new Set<string>();
  const property = fc.property(fc.array(fragment, { maxLength: 6 }), (fragments) => {
    const text = fragments.join('');
    const lines = text.split('\n').length;
    let parsed;
    try {
      parsed = parse('a.js', text);
    } catch (error) {
      outcomes.add((error as Error).name);
      expect(placeOf(error as Error)?.line).toBeLessThanOrEqual(lines);
      return;
    }
    const { format, code } = compile(parsed);
    outcomes.add(format);
    expect(evaluate(code, 'a.js')).toBeTypeOf('function');
    expect(code.split('\n')).toHaveLength(lines + 1);
  });
  fc.assert(property, { seed: 6, numRuns: 3000 });
  expect([...outcomes].sort()).toEqual(['SyntaxError', 'commonjs', 'module']);
});
