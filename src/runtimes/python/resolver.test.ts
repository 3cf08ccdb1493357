import { expect, test } from 'vitest';
import { execute } from '../../../test/support/execute.ts';
import { NATIVE_PYTHON } from '../../../test/support/native-python.ts';

test('the resolver passes its own tests, on CPython', async () => {
  const pytest = ['-B', '-m', 'pytest', '-q', '-p', 'no:cacheprovider', 'test/python/test_resolver.py'];
  const env = { PYTHONPATH: 'src/runtimes/python/guest', PYTEST_DISABLE_PLUGIN_AUTOLOAD: '1' };
  const { code, stdout } = await execute(NATIVE_PYTHON, pytest, { env });
  expect(code, stdout).toBe(0);
});
