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

test('a weak password is hidden beside its name, and left alone as a word', () => {
  const { hide } = new Mask(secretIn('.env', 'DB_PASSWORD=postgres\n')!.values);
  expect(hide('.env:1: DB_PASSWORD=postgres\nimport postgres')).toBe('.env:1: [secret 1]\nimport postgres');
});

test('what a model copies from a masked text into a tool’s arguments is the text again', () => {
  const value = fc.string({ unit: fc.constantFrom(...'AB"\\$&.*(é'), minLength: 4, maxLength: 8 });
  const property = fc.property(fc.array(value, { minLength: 1, maxLength: 4 }), (values) => {
    const [mask, text] = [new Mask(values), values.map((each) => `x = ${each}\n`).join('')];
    const hidden = mask.hide(text);
    expect(hidden).toMatch(/^(x = \[secret \d]\n)+$/);
    expect(JSON.parse(mask.revealInJson(JSON.stringify(hidden)))).toBe(text);
  });
  fc.assert(property, { seed: 16, numRuns: 2000 });
});
