import { readdirSync } from 'node:fs';
import js from '@eslint/js';
import svelte from 'eslint-plugin-svelte';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

const TESTS = ['**/*.test.ts', 'src/**/testing/**', '**/hidden_tests/**', 'test/**', 'e2e/**'];
const KINDS = readdirSync(new URL('src/kinds', import.meta.url), { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map(({ name }) => name);

/** `text` is also an everyday word, so it counts only beside something that is called a kind. */
function bansOnNaming(kinds) {
  const isKind = (side) =>
    `:matches([${side}.name=/kind$/i], [${side}.property.name=/kind$/i], [${side}.object.name=/kind$/i], [${side}.object.property.name=/kind$/i])`;
  const distinct = `/^(${kinds.filter((name) => name !== 'text').join('|')})$/`;
  const comparison = 'BinaryExpression[operator=/^[!=]==?$/]';
  const someKind = ":matches(Identifier[name=/^[A-Z_]+_KIND$/], CallExpression[callee.name='kindNamed'])";
  return [
    `Literal[value=${distinct}]`,
    `TemplateElement[value.raw=${distinct}]`,
    `Property > Identifier.key[name=${distinct}]`,
    `BinaryExpression${isKind('left')} > Literal[value='text']`,
    `SwitchStatement${isKind('discriminant')} > SwitchCase > Literal[value='text']`,
    `${comparison} > ${someKind}`,
    `${comparison} > MemberExpression[property.name='name'] > ${someKind}`,
  ].map((selector) => ({ selector, message: 'Ask the kind what it does, not which it is. See src/kinds/kind.ts.' }));
}

export default defineConfig(
  globalIgnores(['dist', 'bin', '.cache', 'test-results']),
  js.configs.recommended,
  typescript.configs.strictTypeChecked,
  svelte.configs.recommended,
  {
    languageOptions: {
      globals: { ...globals.browser, ...globals.node },
      parserOptions: { projectService: true, extraFileExtensions: ['.svelte'] },
    },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/no-invalid-void-type': ['error', { allowAsThisParameter: true }],
      '@typescript-eslint/no-unused-vars': ['error', { varsIgnorePattern: '^_', argsIgnorePattern: '^_' }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
    },
  },
  {
    files: ['**/*.svelte', '**/*.svelte.ts'],
    languageOptions: { parserOptions: { parser: typescript.parser } },
    rules: { 'no-undef': 'off' },
  },
  {
    files: ['src/**/*.{ts,svelte}'],
    // The upgrade reads formats that are frozen, and so knows the kinds of their time.
    ignores: [...TESTS, 'src/kinds/index.ts', 'src/kinds/*/**', 'src/runtimes/**', 'src/run/upgrade/**'],
    rules: { 'no-restricted-syntax': ['error', ...bansOnNaming(KINDS)] },
  },
  {
    // In these, `python` is the language of code that is read or measured, or of a task's files.
    files: [
      'src/{scoring,syntax}/*.ts',
      'src/util/grammar-files.ts',
      'src/experiments/tasks/{task,library}-folder.ts',
      'src/experiments/benchmarks/humaneval.ts',
    ],
    ignores: TESTS,
    rules: { 'no-restricted-syntax': ['error', ...bansOnNaming(KINDS.filter((name) => name !== 'python'))] },
  },
  // svelte-check knows the types inside components; ESLint only guesses them.
  { files: ['**/*.svelte', '**/*.{js,cjs,mjs}', ...TESTS], extends: [typescript.configs.disableTypeChecked] },
  {
    files: ['**/*.{js,cjs,mjs}', ...TESTS],
    rules: {
      '@typescript-eslint/explicit-function-return-type': 'off',
      '@typescript-eslint/no-non-null-assertion': 'off',
    },
  },
);
