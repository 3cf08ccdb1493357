import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith } from '../test/support/folders.ts';

// With a TypeScript that it does not support, dependency-cruiser finds nothing and says that all is well.
test('the import rules catch planted violations', () => {
  const cwd = folderWith({
    'src/ui/screen.ts': 'export type Name = string;\nexport const name: Name = "";',
    'src/run/fold.ts': 'import type { Name } from "../ui/screen.ts";\nexport type Other = Name;',
    'src/cli/main.ts': 'import { name } from "../ui/screen.ts";\nconsole.log(name);',
  });
  const cruiser = resolve('node_modules/dependency-cruiser/bin/dependency-cruise.mjs');
  const { stdout } = spawnSync(process.execPath, [cruiser, 'src', '--config', resolve('.dependency-cruiser.cjs')], {
    cwd,
    encoding: 'utf8',
  });
  expect(stdout).toContain('boundary-of-run');
  expect(stdout).toContain('cli-imports-types-only');
});
