import fc from 'fast-check';
import { expect, test } from 'vitest';
import { declaredRequirements } from './requirements.ts';

const declared = (files: Record<string, string | Uint8Array>) => declaredRequirements(new Map(Object.entries(files)));
const LINES = ['Flask_Login==0.6.3', 'requests[socks] >= 2, <3', 'tomli; python_version < "3.11"', 'zope.interface'];

test('a requirements file reads the same however it was saved', () => {
  const style = fc.record({
    name: fc.constantFrom('requirements.txt', 'Requirements.txt', 'requirements-dev.txt'),
    start: fc.constantFrom('', '\uFEFF', '# Packages\n\n'),
    end: fc.constantFrom('\n', '\r\n', '\r\n\r\n', '  # why\n', ' \\\r\n    --hash=sha256:00\n'),
    asBytes: fc.boolean(),
  });
  const property = fc.property(style, ({ name, start, end, asBytes }) => {
    const text = start + LINES.map((line) => line + end).join('');
    const { requirements, notes } = declared({ [name]: asBytes ? Buffer.from(text) : text });
    expect(requirements.map(({ line }) => line)).toEqual(LINES);
    expect([requirements.map((each) => each.name), notes]).toEqual([
      ['flask-login', 'requests', 'tomli', 'zope-interface'],
      [],
    ]);
  });
  fc.assert(property, { seed: 10 });
});

test('included files and pyproject.toml count, and files that include each other end', () => {
  const { requirements } = declared({
    'requirements.txt': '-r more/base.txt\n-e .',
    'more/base.txt': 'a\n-r base.txt',
    'pyproject.toml':
      '[project]\ndependencies = ["b"]\n[project.optional-dependencies]\ndocs = ["no"]\n[dependency-groups]\ndev = ["c", {include-group = "x"}]',
  });
  expect(requirements.map(({ name }) => name).sort()).toEqual(['a', 'b', 'c']);
});

test.each([
  [{ 'requirements.txt': 'a @ https://example.com/a.whl' }, 'was ignored'],
  [{ 'requirements.txt': '--index-url https://example.com' }, 'was ignored'],
  [{ 'requirements.txt': Buffer.from('flask', 'utf16le') }, 'not UTF-8'],
  [{ 'pyproject.toml': '[project' }, 'pyproject.toml could not be read'],
])('what cannot be installed is noted, and nothing is fetched (%#)', (files, note) => {
  expect(declared(files)).toEqual({ requirements: [], notes: [expect.stringContaining(note)] });
});

test('a requirements file in UTF-16 is read by its byte-order mark, and so is one that it includes', () => {
  const little = (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le');
  const { requirements, notes } = declared({
    'requirements.txt': little('Flask==3.1.0\r\n-r more.txt\r\n'),
    'more.txt': little('pytz  # café\r\n').swap16(),
  });
  expect([requirements.map(({ line }) => line), notes]).toEqual([['Flask==3.1.0', 'pytz'], []]);
});
