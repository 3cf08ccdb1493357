import { expect, test } from 'vitest';
import { syntax } from '../../../test/support/syntax.ts';

const KEPT = { py: 'def test_kept():\n    assert a\n', js: "test('kept', () => assert(a));\n" };

test.each([
  ['test_a[2]', 'py', '@pytest.mark.parametrize("a", [1, 2])\ndef test_a(a):\n    assert a\n\n\n'],
  ['TestA::test_a', 'py', 'class TestA:\n    def test_a(self):\n        assert a\n\n\n'],
  ['a', 'js', "test('a', () => {\n  assert(a);\n});\n"],
  ['suite::a', 'js', "describe('suite', () => {\n  it('a', () => assert(a));\n});\n"],
] as const)('%s is cut out of a .%s file, and no empty suite is left', async (name, language, source) => {
  const path = language === 'py' ? 'test_a.py' : 'a.test.js';
  expect((await syntax.withoutTest(path, source + KEPT[language], `${path}::${name}`))?.text).toBe(KEPT[language]);
  expect(await syntax.withoutTest(path, KEPT[language], `${path}::${name}`)).toBeNull();
});
