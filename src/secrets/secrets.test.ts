import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ORDINARY_FILES, SECRET_FILES, secretsIn, TOKEN } from '../../test/support/secrets.ts';
import { secretIn } from './index.ts';
import { Mask } from './mask.ts';

test.each(Object.entries(SECRET_FILES))('%s is a secret, and its values are all that must be hidden', (path, text) => {
  expect(secretsIn(text)).not.toEqual([]);
  expect(secretsIn(new Mask(secretIn(path, text)!.values).hide(text))).toEqual([]);
});

test.each(Object.entries(ORDINARY_FILES))('%s is no secret', (path, text) => {
  expect(secretIn(path, text)).toBeNull();
});

test.each(['.ENV', '.env.local', 'app/.env.production', 'prod.env', 'ID_RSA', 'store.jks', 'terraform.tfstate'])(
  '%s is a secret whatever it holds',
  (path) => {
    expect(secretIn(path, 'A=1')).toMatchObject({ isWhole: true });
  },
);

test('a real token is found in a sample, a test and a document too', () => {
  for (const path of ['.env.example', 'tests/test_api.py', 'README.md'])
    expect(secretIn(path, `GITHUB=${TOKEN}\n`)).toMatchObject({ isWhole: false, values: [TOKEN] });
});

test.each([
  ['.flaskenv', 'A=1'],
  ['.env copy', 'A=1'],
  ['.envs/.production/.django', 'A=1'],
  ['config.json', `{"openai_key": "${TOKEN.slice(4)}"}`],
  ['settings.py', `GEMINI = 'AIza${TOKEN.slice(5)}'`],
  ['client.js', `const headers = { Authorization: 'Bearer ${TOKEN.slice(4)}' };`],
  ['settings.xml', `<password>${TOKEN.slice(4, 24)}</password>`],
])('%s is found too', (path, text) => {
  expect(secretIn(path, text)).not.toBeNull();
});

test('each setting of a private file is hidden beside its name, and left alone as a word or in another file', () => {
  const lines = ['DB_PW=$up3r!', '# OLD="correct horse"', 'db: Tr0ub4dor&3', 'MAIL=abcd efgh ijkl', 'USER=postgres'];
  const { values, lines: named } = secretIn('.env', ['# Local', 'DEBUG=true', ...lines].join('\r\n'))!;
  const { hide, hideInFile } = new Mask(values, named);
  expect(lines.map(hide)).toEqual(
    ['DB_PW=', '# OLD=', 'db: ', 'MAIL=', 'USER='].map((name) => `${name}[secret removed]`),
  );
  expect(hide('# Local\nDEBUG=true\nimport postgres')).toBe('# Local\nDEBUG=true\nimport postgres');
  expect(hideInFile('ENV USER=postgres')).toBe('ENV USER=postgres');
});

test('a weak password is hidden where code prints it', () => {
  const text =
    'DB_PASSWORD=sunshine\nADMIN_PIN=482913\nSESSION_SECRET="correct horse"\nPG_PASSWORD=postgres\nCITY=Lisbon';
  const { values, lines } = secretIn('.env', text)!;
  expect(new Mask(values, lines).hide("['sunshine', 482913, 'correct horse', 'postgres', 'Lisbon']")).toBe(
    "['[secret removed]', [secret removed], '[secret removed]', 'postgres', 'Lisbon']",
  );
});

test('a piece that is cut from a token is hidden, and comes back as it was', () => {
  const mask = new Mask([TOKEN], [], 'ab12');
  const property = fc.property(fc.nat(28), fc.nat(28), (from, more) => {
    const text = `a.json:1: …${TOKEN.slice(from, from + 12 + more)}…`;
    expect(mask.hide(text)).toMatch(/^a\.json:1: …\[secret ab12-1(:\d+-\d+)?]…$/);
    expect(JSON.parse(mask.revealInJson(JSON.stringify(mask.hide(text))))).toBe(text);
  });
  fc.assert(property, { seed: 16 });
});

test('what a model copies from a masked text into a tool’s arguments is the text again', () => {
  const value = fc.string({ unit: fc.constantFrom(...'AB"\\$&.*(é'), minLength: 4, maxLength: 8 });
  const property = fc.property(fc.array(value, { minLength: 1, maxLength: 4 }), (values) => {
    const [mask, text] = [new Mask(values, [], 'ab12'), values.map((each) => `x = ${each}\n`).join('')];
    const hidden = mask.hide(text);
    expect(hidden).toMatch(/^(x = \[secret ab12-\d]\n)+$/);
    expect(JSON.parse(mask.revealInJson(JSON.stringify(hidden)))).toBe(text);
  });
  fc.assert(property, { seed: 16, numRuns: 2000 });
});

test.each(['DB_PW', 'CARD_PIN', 'MNEMONIC', 'API_TOKEN'])('the value of %s is hidden in other files too', (name) => {
  const { values, lines } = secretIn('.env', `${name}=tulip4721x\nSHIPPING=express24h\n`)!;
  expect(new Mask(values, lines).hideInFile("use('tulip4721x', 'express24h')")).toBe(
    "use('[secret removed]', 'express24h')",
  );
});
