import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import { ESLint } from 'eslint';
import typescript from 'typescript-eslint';
import { expect, test } from 'vitest';
import { folderWith } from '../test/support/folders.ts';

const importing = (path: string) => `import { name } from '${path}';\nexport { name };`;

// With a TypeScript that it does not support, dependency-cruiser finds nothing and says that all is well.
test('the import rules catch planted violations', () => {
  const leaves = ['src/ui/screen.svelte.ts', 'src/engine/leaf.ts', 'src/kinds/book/index.ts', 'e2e/a.ts', 'test/a.ts'];
  const cwd = folderWith({
    ...Object.fromEntries(leaves.map((path) => [path, 'export const name = "";'])),
    'src/run/one.ts': 'import type { Other } from "./other.ts";\nexport type One = Other[];',
    'src/run/other.ts': 'import type { One } from "./one.ts";\nexport type Other = One[];',
    'src/cli/main.ts': importing('../engine/leaf.ts'),
    'src/engine/screen.ts': importing('../ui/screen.svelte.ts'),
    'src/engine/book.ts': importing('../kinds/book/index.ts'),
    'src/engine/hook.ts': importing('../../test/a.ts'),
    'src/engine/leaf.test.ts': importing('../../e2e/a.ts'),
  });
  const cruiser = resolve('node_modules/dependency-cruiser/bin/dependency-cruise.mjs');
  const { stdout } = spawnSync(process.execPath, [cruiser, 'src', '--config', resolve('.dependency-cruiser.cjs')], {
    cwd,
    encoding: 'utf8',
  });
  for (const rule of [
    'boundary-of-engine',
    'nothing-from-e2e',
    'no-test-code-ships',
    'svelte-only-in-screens',
    'kinds-only-by-their-list',
    'engine-only-in-the-browser',
    'no-cycles',
  ])
    expect(stdout).toContain(rule);
});

const eslint = new ESLint({ overrideConfig: typescript.configs.disableTypeChecked as never });

async function isBanned(code: string, filePath: string) {
  const [{ messages, fatalErrorCount }] = await eslint.lintText(code, { filePath });
  expect(fatalErrorCount).toBe(0);
  return messages.some(({ ruleId }) => ruleId === 'no-restricted-syntax');
}

test.each([
  "settings.kind === 'book'",
  "kind.name !== 'text'",
  "switch (settings.kind) { case 'text': }",
  "['node'].includes(name)",
  '({ python: 1 })[name]',
  'kind === UNCHECKED_KIND',
  'name !== DEFAULT_KIND.name',
])('only a kind’s own folder may branch by %s', async (code) => {
  expect(await isBanned(code, 'src/engine/planted.ts')).toBe(true);
  expect(await isBanned(`<script lang="ts">${code}</script>`, 'src/ui/Planted.svelte')).toBe(true);
  expect(await isBanned(code, 'src/kinds/book/planted.ts')).toBe(false);
});
