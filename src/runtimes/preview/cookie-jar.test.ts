import { expect, test } from 'vitest';
import { CookieJar } from './cookie-jar.ts';

test('cookies keep to their path, expire, and HttpOnly ones are kept from scripts', () => {
  const jar = new CookieJar();
  for (const header of [
    'a=1; Path=/; HttpOnly',
    'b=%202',
    'gone=1; Path=/',
    'gone=; Path=/; Expires=Thu, 01 Jan 1970 00:00:00 GMT',
  ])
    jar.store(header, '/admin/login?next=/x/y', 'server');
  jar.store('a=stolen; Path=/', '/', 'script');
  expect(['/admin', '/admin/users?x', '/administer'].map((url) => jar.headerFor(url, 'server'))).toEqual([
    'b=%202; a=1',
    'b=%202; a=1',
    'a=1',
  ]);
  expect(jar.headerFor('/admin', 'script')).toBe('b=%202');
});
